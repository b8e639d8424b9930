#include "bindings/exports.h"
#include "ops/joining.h"
#include "ops/views.h"

namespace nd::bindings {
namespace {

const Export kExports[] = {
    repeatable(
        R"(reshape(a, shape, order="C", copy=null))",
        +[](const Tensor& a, const Shape& shape, const std::string& order, std::optional<bool> copies) {
          return reshape(a, shape, orderNamed(order, a), copies);
        }),
    repeatable(
        R"(ravel(a, order="C"))",
        +[](const Tensor& a, const std::string& order) { return ravel(a, orderNamed(order, a)); }),
    repeatable(
        R"(flatten(a, order="C"))",
        +[](const Tensor& a, const std::string& order) {
          const Tensor flat = ravel(a, orderNamed(order, a));
          return flat.storage() == a.storage() ? copy(flat) : flat;
        }),
    exported("transpose(a, axes=null)", transpose),
    exported("squeeze(a, axis=null)", squeeze),
    exported("expandDims(a, axis)", expandDims),
    exported("broadcastTo(a, shape)", broadcastTo),
    exported("broadcastShapes(*shapes)", broadcastAll),
    exported("real(a)", real),
    exported("imag(a)", imag),
    repeatable(R"(concatenate(tensors, axis=0, out=null, dtype=null, casting="same_kind"))", concatenate),
    repeatable(R"(stack(tensors, axis=0, out=null, dtype=null, casting="same_kind"))", stack),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
