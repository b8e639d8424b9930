#include "ops/statistics/statistics.h"

#include <cmath>

#include "bindings/exports.h"
#include "ops/statistics/histograms.h"
#include "ops/statistics/quantiles.h"
#include "ops/statistics/softmax.h"
#include "runtime/error.h"

namespace nd::bindings {
namespace {

using MaybeDType = std::optional<DType>;

// `overwriteInput` allows a function to change its input. These never do, so they ignore it.
template <bool kSkipsNan>
Tensor middle(const Tensor& a, const MaybeAxes& axes, const MaybeTensor& out, bool /*overwriteInput*/, bool keepdims) {
  return median(a, {axes, out, keepdims, kSkipsNan});
}

template <auto kFunction, bool kSkipsNan>
Tensor level(const Tensor& a, const Tensor& q, const MaybeAxes& axes, const MaybeTensor& out, bool /*overwriteInput*/,
             const std::string& method, bool keepdims, const MaybeTensor& weights) {
  return kFunction(a, q, {axes, out, keepdims, kSkipsNan, method, weights});
}

std::variant<Tensor, std::pair<Tensor, Tensor>> weightedMean(const Tensor& a, const MaybeAxes& axes,
                                                             const MaybeTensor& weights, bool returned, bool keepdims) {
  auto result = average(a, axes, weights, keepdims);
  if (returned) return result;
  return result.first;
}

Tensor covariance(const Tensor& m, const MaybeTensor& y, bool rowvar, bool bias, std::optional<double> ddof,
                  const MaybeTensor& fweights, const MaybeTensor& aweights, MaybeDType dtype) {
  if (ddof && *ddof != std::trunc(*ddof)) fail(ErrorKind::Value, "ddof must be an integer, got {}", *ddof);
  return cov(m, {y, rowvar, dtype, ddof.value_or(bias ? 0 : 1), fweights, aweights});
}

const Export kExports[] = {
    exported("median(a, axis=null, out=null, overwriteInput=false, keepdims=false)", middle<false>),
    exported("nanmedian(a, axis=null, out=null, overwriteInput=false, keepdims=false)", middle<true>),
    exported(R"(quantile(a, q, axis=null, out=null, overwriteInput=false, method="linear", keepdims=false, )"
             "weights=null)",
             level<quantile, false>),
    exported(R"(nanquantile(a, q, axis=null, out=null, overwriteInput=false, method="linear", keepdims=false, )"
             "weights=null)",
             level<quantile, true>),
    exported(R"(percentile(a, q, axis=null, out=null, overwriteInput=false, method="linear", keepdims=false, )"
             "weights=null)",
             level<percentile, false>),
    exported(R"(nanpercentile(a, q, axis=null, out=null, overwriteInput=false, method="linear", keepdims=false, )"
             "weights=null)",
             level<percentile, true>),
    exported("ptp(a, axis=null, out=null, keepdims=false)", ptp),
    exported("average(a, axis=null, weights=null, returned=false, keepdims=false)", weightedMean),
    exported("cov(m, y=null, rowvar=true, bias=false, ddof=null, fweights=null, aweights=null, dtype=null)",
             covariance),
    exported(
        "corrcoef(x, y=null, rowvar=true, dtype=null)",
        +[](const Tensor& x, const MaybeTensor& y, bool rowvar, MaybeDType dtype) {
          return corrcoef(x, {y, rowvar, dtype});
        }),
    exported("bincount(x, weights=null, minlength=0)", bincount),
    exported("histogram(a, bins=10, range=null, density=false, weights=null)", histogram),
    exported("histogram2d(x, y, bins=10, range=null, density=false, weights=null)", histogram2d),
    exported("histogramdd(sample, bins=10, range=null, density=false, weights=null)", histogramdd),
    exported("histogramBinEdges(a, bins=10, range=null, weights=null)", histogramBinEdges),
    exported("softmax(a, axis=null)", softmax),
    exported("logsumexp(a, axis=null, keepdims=false)", logsumexp),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
