#include "bindings/exports.h"
#include "ops/reduction/arg_reductions.h"
#include "ops/reduction/cumulative.h"
#include "ops/reduction/hash.h"
#include "ops/reduction/moments.h"
#include "ops/reduction/nan_functions.h"
#include "ops/reduction/reductions.h"

namespace nd::bindings {
namespace {

using MaybeDType = std::optional<DType>;

template <UfuncName kName>
Tensor accumulated(const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out, bool keepdims,
                   const MaybeTensor& initial) {
  return reduce(ufunc<kName>(), a, {axes, dtype, out, keepdims, initial});
}

template <UfuncName kName>
Tensor extreme(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& out, bool keepdims,
               const MaybeTensor& initial) {
  return accumulated<kName>(a, axes, std::nullopt, out, keepdims, initial);
}

template <UfuncName kName>
Tensor truth(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& out, bool keepdims) {
  return extreme<kName>(a, axes, out, keepdims, std::nullopt);
}

template <UfuncName kName>
Tensor skippingNans(const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out, bool keepdims,
                    const MaybeTensor& initial) {
  return accumulated<kName>(nansAs(ufunc<kName>().rules.identity.value(), a), axes, dtype, out, keepdims, initial);
}

template <auto kMean>
Tensor centre(const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out, bool keepdims) {
  return kMean(a, {axes, dtype, out, keepdims});
}

template <auto kSpread>
Tensor spread(const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out, double ddof,
              bool keepdims, std::optional<double> correction) {
  return kSpread(a, {axes, dtype, out, keepdims}, eitherDdof(ddof, correction));
}

template <UfuncName kName, bool kSkipsNan = false>
Tensor running(const Tensor& a, std::optional<int> axis, MaybeDType dtype, const MaybeTensor& out) {
  const Ufunc& function = ufunc<kName>();
  return runningTotals(function, kSkipsNan ? nansAs(function.rules.identity.value(), a) : a, axis, dtype, out);
}

template <UfuncName kName>
Tensor standard(const Tensor& x, std::optional<int> axis, MaybeDType dtype, const MaybeTensor& out, bool initial) {
  return cumulative(ufunc<kName>(), x, axis, dtype, out, initial);
}

const Export kExports[] = {
    exported("hashCode(a)", hashCode),
    repeatable("sum(a, axis=null, dtype=null, out=null, keepdims=false, initial=null)", accumulated<"add">),
    repeatable("prod(a, axis=null, dtype=null, out=null, keepdims=false, initial=null)", accumulated<"multiply">),
    repeatable("max(a, axis=null, out=null, keepdims=false, initial=null)", extreme<"maximum">),
    repeatable("min(a, axis=null, out=null, keepdims=false, initial=null)", extreme<"minimum">),
    exported("any(a, axis=null, out=null, keepdims=false)", truth<"logicalOr">),
    exported("all(a, axis=null, out=null, keepdims=false)", truth<"logicalAnd">),
    exported("argmax(a, axis=null, out=null, keepdims=false)", argmax),
    exported("argmin(a, axis=null, out=null, keepdims=false)", argmin),
    repeatable("mean(a, axis=null, dtype=null, out=null, keepdims=false)", centre<mean>),
    exported("var(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null)", spread<variance>),
    exported("std(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null)",
             spread<standardDeviation>),
    exported("nansum(a, axis=null, dtype=null, out=null, keepdims=false, initial=null)", skippingNans<"add">),
    exported("nanprod(a, axis=null, dtype=null, out=null, keepdims=false, initial=null)", skippingNans<"multiply">),
    exported("nanmax(a, axis=null, out=null, keepdims=false, initial=null)", extreme<"fmax">),
    exported("nanmin(a, axis=null, out=null, keepdims=false, initial=null)", extreme<"fmin">),
    exported("nanargmax(a, axis=null, out=null, keepdims=false)", nanargmax),
    exported("nanargmin(a, axis=null, out=null, keepdims=false)", nanargmin),
    exported("nanmean(a, axis=null, dtype=null, out=null, keepdims=false)", centre<nanmean>),
    exported("nanvar(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null)", spread<nanvar>),
    exported("nanstd(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null)", spread<nanstd>),
    repeatable("cumsum(a, axis=null, dtype=null, out=null)", running<"add">),
    repeatable("cumprod(a, axis=null, dtype=null, out=null)", running<"multiply">),
    repeatable("nancumsum(a, axis=null, dtype=null, out=null)", running<"add", true>),
    exported("nancumprod(a, axis=null, dtype=null, out=null)", running<"multiply", true>),
    repeatable("cumulativeSum(x, axis=null, dtype=null, out=null, includeInitial=false)", standard<"add">),
    repeatable("cumulativeProd(x, axis=null, dtype=null, out=null, includeInitial=false)", standard<"multiply">),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
