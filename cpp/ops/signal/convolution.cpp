#include "ops/signal/convolution.h"

#include "kernels/correlation.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/shape/views.h"
#include "ops/signal/sums_of_products.h"
#include "runtime/error.h"

namespace nd {
namespace {

Tensor reversed(const Tensor& vector) { return vector.sliced(0, vector.size() - 1, vector.size(), -1); }
Tensor conjugated(const Tensor& a) { return a.dtype().isComplex() ? apply<"conj">(a) : a; }

Tensor checkedVector(const Tensor& a, std::string_view name) {
  if (a.ndim() != 1 || a.size() == 0)
    fail(ErrorKind::Value, "{} must be a vector that is not empty, got shape {}", name, a.shape());
  requireNumeric(a.dtype());
  return a;
}

// Slides the taps, of which there are no more than samples, along the signal.
Tensor slide(const Tensor& signal, const Tensor& taps, const std::string& mode) {
  if (mode != "full" && mode != "same" && mode != "valid")
    fail(ErrorKind::Value, "mode must be 'full', 'same' or 'valid', got '{}'", mode);
  const Index overhang = mode == "full" ? taps.size() - 1 : mode == "same" ? taps.size() / 2 : 0;
  const Index count =
      mode == "same" ? signal.size() : checkedLength(std::int64_t{signal.size()} - taps.size() + 1 + 2LL * overhang);
  return sumsOfProducts(signal, taps, [&](const Tensor& samples, const Tensor& weights) {
    Tensor result = Tensor::empty({count}, samples.dtype());
    kernels::correlate(result.dtype(), {samples.data(), samples.size(), weights.data(), weights.size(), result.data(),
                                        count, -overhang});
    return result;
  });
}

}  // namespace

Tensor convolve(const Tensor& a, const Tensor& v, const std::string& mode) {
  // A scalar counts as a vector of one, and a whole number as an int64.
  const auto vectorOf = [](const Tensor& x) {
    return x.ndim() > 0 ? x : converted(x, x.weak() == Weak::Integer ? Type::Int64 : x.dtype()).expanded(0);
  };
  const Tensor first = checkedVector(vectorOf(a), "a");
  const Tensor second = checkedVector(vectorOf(v), "v");
  return second.size() > first.size() ? slide(second, reversed(first), mode) : slide(first, reversed(second), mode);
}

Tensor correlate(const Tensor& a, const Tensor& v, const std::string& mode) {
  checkedVector(a, "a");
  const Tensor taps = conjugated(checkedVector(v, "v"));
  return v.size() > a.size() ? copy(reversed(slide(taps, a, mode))) : slide(a, taps, mode);
}

}  // namespace nd
