#include "ops/signal/convolution.h"

#include "kernels/correlation.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/ufunc.h"
#include "ops/shape/views.h"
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

// Integer sums wrap, so the low bits of an unsigned sum are right for every integer dtype. Bools add as 0 and 1.
DType loopTypeOf(DType dtype) {
  if (dtype.isInexact()) return dtype.widened().real();
  return dtype.itemsize() == 8 ? Type::UInt64 : Type::UInt32;
}

// Slides the taps, of which there are no more than samples, along the signal.
Tensor slide(const Tensor& signal, const Tensor& taps, const std::string& mode) {
  if (mode != "full" && mode != "same" && mode != "valid")
    fail(ErrorKind::Value, "mode must be 'full', 'same' or 'valid', got '{}'", mode);
  const Index overhang = mode == "full" ? taps.size() - 1 : mode == "same" ? taps.size() / 2 : 0;
  const Index count =
      mode == "same" ? signal.size() : checkedLength(std::int64_t{signal.size()} - taps.size() + 1 + 2LL * overhang);
  const DType dtype = promoteTypes(signal.dtype(), taps.dtype());
  const DType loopType = loopTypeOf(dtype);
  const auto sums = [&](const Tensor& signalPart, const Tensor& tapsPart) {
    Tensor result = Tensor::empty({count}, loopType);
    kernels::correlate(loopType, {contiguous(signalPart, loopType).data(), signal.size(),
                                  contiguous(tapsPart, loopType).data(), taps.size(), result.data(), count, -overhang});
    return result;
  };
  if (!dtype.isComplex()) return converted(sums(signal, taps), dtype);
  Tensor result = Tensor::empty({count}, dtype);
  applyInto<"subtract">(real(result), sums(real(signal), real(taps)), sums(imag(signal), imag(taps)));
  applyInto<"add">(imag(result), sums(real(signal), imag(taps)), sums(imag(signal), real(taps)));
  return result;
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
