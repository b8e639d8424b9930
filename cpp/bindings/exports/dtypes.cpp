#include "bindings/exports.h"
#include "core/limits.h"
#include "ops/dtype_queries.h"

namespace nd::bindings {
namespace {

const Export kExports[] = {
    exported(
        "dtypeWithId(id)", +[](int id) {
 const DType dtype = DType::withId(id);
 return std::tuple(dtype, dtype.itemsize(), dtype.isNumeric()); }),
    exported(
        "dtypeId(dtype)", +[](DType dtype) { return dtype.id(); }),
    exported(R"(canCast(from, to, casting="safe"))", canCast),
    exported("promoteTypes(a, b)", promoteTypes),
    exported("resultType(*operands)", resultTypeOf),
    exported("isdtype(dtype, kind)", isdtype),
    exported(
        "finfo(dtype)",
        +[](DType dtype) {
          const auto [real, bits, eps, max, smallestNormal, smallestSubnormal, resolution] = floatLimits(dtype);
          return std::tuple(real, bits, eps, max, smallestNormal, smallestSubnormal, resolution);
        }),
    exported(
        "iinfo(dtype)",
        +[](DType dtype) {
          const auto [bits, min, max] = integerLimits(dtype);
          return std::tuple(dtype, bits, min, max);
        }),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
