#include "bindings/exports.h"
#include "ops/elementwise/masked.h"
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
                   const MaybeTensor& initial, const MaybeTensor& where) {
  return reduce(ufunc<kName>(), a, {axes, dtype, out, keepdims, initial, pointerTo(where)});
}

template <UfuncName kName>
Tensor extreme(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& out, bool keepdims,
               const MaybeTensor& initial, const MaybeTensor& where) {
  return accumulated<kName>(a, axes, std::nullopt, out, keepdims, initial, where);
}

template <UfuncName kName>
Tensor truth(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& out, bool keepdims, const MaybeTensor& where) {
  return extreme<kName>(a, axes, out, keepdims, std::nullopt, where);
}

template <UfuncName kName>
Tensor skippingNans(const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out, bool keepdims,
                    const MaybeTensor& initial, const MaybeTensor& where) {
  return accumulated<kName>(nansAs(ufunc<kName>().rules.identity.value(), a), axes, dtype, out, keepdims, initial,
                            where);
}

template <auto kMean>
Tensor centre(const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out, bool keepdims,
              const MaybeTensor& where) {
  return kMean(a, {axes, dtype, out, keepdims, std::nullopt, pointerTo(where)});
}

template <auto kSpread>
Tensor spread(const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out, double ddof,
              bool keepdims, std::optional<double> correction, const MaybeTensor& where) {
  return kSpread(a, {axes, dtype, out, keepdims, std::nullopt, pointerTo(where)}, eitherDdof(ddof, correction));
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
    repeatable("sum(a, axis=null, dtype=null, out=null, keepdims=false, initial=null, where=null)", accumulated<"add">),
    repeatable("prod(a, axis=null, dtype=null, out=null, keepdims=false, initial=null, where=null)",
               accumulated<"multiply">),
    repeatable("max(a, axis=null, out=null, keepdims=false, initial=null, where=null)", extreme<"maximum">),
    repeatable("min(a, axis=null, out=null, keepdims=false, initial=null, where=null)", extreme<"minimum">),
    exported("any(a, axis=null, out=null, keepdims=false, where=null)", truth<"logicalOr">),
    exported("all(a, axis=null, out=null, keepdims=false, where=null)", truth<"logicalAnd">),
    exported("argmax(a, axis=null, out=null, keepdims=false)", argmax),
    exported("argmin(a, axis=null, out=null, keepdims=false)", argmin),
    repeatable("mean(a, axis=null, dtype=null, out=null, keepdims=false, where=null)", centre<mean>),
    exported("var(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null, where=null)",
             spread<variance>),
    exported("std(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null, where=null)",
             spread<standardDeviation>),
    exported("nansum(a, axis=null, dtype=null, out=null, keepdims=false, initial=null, where=null)",
             skippingNans<"add">),
    exported("nanprod(a, axis=null, dtype=null, out=null, keepdims=false, initial=null, where=null)",
             skippingNans<"multiply">),
    exported("nanmax(a, axis=null, out=null, keepdims=false, initial=null, where=null)", extreme<"fmax">),
    exported("nanmin(a, axis=null, out=null, keepdims=false, initial=null, where=null)", extreme<"fmin">),
    exported("nanargmax(a, axis=null, out=null, keepdims=false)", nanargmax),
    exported("nanargmin(a, axis=null, out=null, keepdims=false)", nanargmin),
    exported("nanmean(a, axis=null, dtype=null, out=null, keepdims=false, where=null)", centre<nanmean>),
    exported("nanvar(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null, where=null)",
             spread<nanvar>),
    exported("nanstd(a, axis=null, dtype=null, out=null, ddof=0, keepdims=false, correction=null, where=null)",
             spread<nanstd>),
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
