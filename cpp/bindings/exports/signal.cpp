#include "bindings/exports.h"
#include "ops/signal/calculus.h"
#include "ops/signal/convolution.h"
#include "ops/signal/filtering.h"
#include "ops/signal/interpolation.h"
#include "ops/signal/window_functions.h"

namespace nd::bindings {
namespace {

std::variant<Tensor, std::vector<Tensor>> gradientOrList(const Tensor& f, const std::vector<Tensor>& spacings,
                                                         const std::optional<Axes>& axes, int edgeOrder) {
  std::vector<Tensor> derivatives = gradient(f, spacings, axes, edgeOrder);
  if (derivatives.size() == 1) return derivatives[0];
  return derivatives;
}

const Export kExports[] = {
    repeatable("diff(a, n=1, axis=-1, prepend=null, append=null)", diff),
    exported("ediff1d(ary, toEnd=null, toBegin=null)", ediff1d),
    repeatable("gradient(f, *spacings, axis=null, edgeOrder=1)", gradientOrList),
    exported("trapezoid(y, x=null, dx=null, axis=-1)", trapezoid),
    exported("unwrap(p, discont=null, axis=-1, period=null)", unwrap),
    exported("interp(x, xp, fp, left=null, right=null, period=null)", interp),
    repeatable(R"(convolve(a, v, mode="full"))", convolve),
    repeatable(R"(correlate(a, v, mode="valid"))", correlate),
    exported("hanning(m)", hanning),
    exported("hamming(m)", hamming),
    exported("blackman(m)", blackman),
    exported("bartlett(m)", bartlett),
    exported("kaiser(m, beta)", kaiser),
    exported("recursiveFilter(sections, x, axis, state, backwards)", recursiveFilter),
    exported("correlateWindows(a, weights, skipsZeros)", correlateWindows),
    exported("rankWindows(a, footprint, rank)", rankWindows),
    exported("polyphase(x, phases, firstStep, down, count)", polyphase),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
