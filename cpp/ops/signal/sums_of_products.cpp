#include "ops/signal/sums_of_products.h"

#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/ufunc.h"

namespace nd {
namespace {

// Integer sums wrap, so the low bits of an unsigned sum are right for every integer dtype. Bools add as 0 and 1.
DType loopTypeOf(DType dtype) {
  if (dtype.isInexact()) return dtype.widened().real();
  return dtype.itemsize() == 8 ? Type::UInt64 : Type::UInt32;
}

}  // namespace

Tensor sumsOfProducts(const Tensor& signal, const Tensor& taps,
                      FunctionRef<Tensor(const Tensor& signal, const Tensor& taps)> sums) {
  requireNumeric(signal.dtype());
  requireNumeric(taps.dtype());
  const DType dtype = promoteTypes(signal.dtype(), taps.dtype());
  const auto sumsOf = [&](const Tensor& signalPart, const Tensor& tapsPart) {
    return sums(contiguous(signalPart, loopTypeOf(dtype)), contiguous(tapsPart, loopTypeOf(dtype)));
  };
  if (!dtype.isComplex()) return converted(sumsOf(signal, taps), dtype);
  const Tensor ofRealParts = sumsOf(real(signal), real(taps));
  Tensor result = Tensor::empty(ofRealParts.shape(), dtype);
  applyInto<"subtract">(real(result), ofRealParts, sumsOf(imag(signal), imag(taps)));
  applyInto<"add">(imag(result), sumsOf(real(signal), imag(taps)), sumsOf(imag(signal), real(taps)));
  return result;
}

}  // namespace nd
