#include "ops/cumulative.h"
#include "bindings/exports.h"
#include "ops/nan_functions.h"

namespace nd::bindings {
namespace {

using MaybeDType = std::optional<DType>;

template <UfuncName kName, bool kSkipsNan = false>
Tensor running(const Tensor& a, std::optional<int> axis, MaybeDType dtype, const MaybeTensor& out) {
  return runningTotals(ufunc<kName>(), kSkipsNan ? nansAs(0, a) : a, axis, dtype, out);
}

template <UfuncName kName>
Tensor standard(const Tensor& x, std::optional<int> axis, MaybeDType dtype, const MaybeTensor& out, bool initial) {
  return cumulative(ufunc<kName>(), x, axis, dtype, out, initial);
}

const Export kExports[] = {
    repeatable("cumsum(a, axis=null, dtype=null, out=null)", running<"add">),
    repeatable("cumprod(a, axis=null, dtype=null, out=null)", running<"multiply">),
    repeatable("nancumsum(a, axis=null, dtype=null, out=null)", running<"add", true>),
    repeatable("cumulativeSum(x, axis=null, dtype=null, out=null, includeInitial=false)", standard<"add">),
    repeatable("cumulativeProd(x, axis=null, dtype=null, out=null, includeInitial=false)", standard<"multiply">),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
