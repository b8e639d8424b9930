#include "bindings/exports.h"
#include "ops/accumulate.h"
#include "ops/bits.h"
#include "ops/closeness.h"
#include "ops/composite_math.h"
#include "ops/ufunc_methods.h"

namespace nd::bindings {
namespace {

using MaybeDType = std::optional<DType>;

const Export kExports[] = {
    repeatable("round(a, decimals=0, out=null)", roundTo),
    repeatable("sinc(x)", sinc),
    repeatable("angle(z, deg=false)", angle),
    repeatable("divmod(x1, x2, out=null)", divmod),
    repeatable("modf(x, out=null)", fractionAndWhole),
    repeatable("frexp(x, out=null)", mantissaAndExponent),
    repeatable("isclose(a, b, rtol=1e-5, atol=1e-8, equalNan=false)", isclose),
    exported(R"(packbits(a, axis=null, bitorder="big"))", packbits),
    repeatable(R"(unpackbits(a, axis=null, count=null, bitorder="big"))", unpackbits),
    exported(
        "ufunc.reduce(name, a, axis=0, dtype=null, out=null, keepdims=false, initial=null)",
        +[](const std::string& name, const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out,
            bool keepdims, const MaybeTensor& initial) {
          return ufuncReduce(ufuncNamed(name), a, {axes, dtype, out, keepdims, initial});
        }),
    repeatable(
        "ufunc.accumulate(name, a, axis=0, dtype=null, out=null)",
        +[](const std::string& name, const Tensor& a, int axis, MaybeDType dtype, const MaybeTensor& out) {
          return accumulate(ufuncNamed(name), a, axis, dtype, out);
        }),
    repeatable(
        "ufunc.outer(name, a, b, out=null, dtype=null)",
        +[](const std::string& name, const Tensor& a, const Tensor& b, const MaybeTensor& out, MaybeDType dtype) {
          return ufuncOuter(ufuncNamed(name), a, b, out, dtype);
        }),
    exported(
        "ufunc.at(&a, name, index, value)",
        +[](const Tensor& a, const std::string& name, const std::vector<IndexPart>& index, const Tensor& value) {
          ufuncAt(ufuncNamed(name), a, index, value);
        }),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
