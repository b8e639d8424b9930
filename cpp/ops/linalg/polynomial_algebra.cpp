#include "ops/linalg/polynomial_algebra.h"

#include <algorithm>

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/filling.h"
#include "ops/creation/ranges.h"
#include "ops/elementwise/closeness.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/ufunc.h"
#include "ops/linalg/decompositions.h"
#include "ops/linalg/matrices.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "ops/signal/convolution.h"
#include "ops/sorting/sorting.h"
#include "runtime/error.h"

namespace nd {
namespace {

// A scalar counts as a vector of one.
Tensor vectorOf(const Tensor& p) {
  requireNumeric(p.dtype());
  if (p.ndim() > 1) fail(ErrorKind::Value, "expected a vector, got shape {}", p.shape());
  return ravel(asPythonArray(p));
}

// Without the leading coefficients whose size is at most the tolerance, except for the last one.
Tensor trimmed(const Tensor& p, double tolerance) {
  if (p.size() == 0) return zeros({1}, p.dtype());
  const Tensor sizes = contiguous(apply<"absolute">(p), Type::Float64);
  Index first = 0;
  while (first < p.size() - 1 && std::abs(sizes.items<double>()[first]) <= tolerance) ++first;
  return p.sliced(0, first, p.size() - first);
}

Tensor padded(const Tensor& p, Index length) {
  const Tensor result = zeros({length}, p.dtype());
  assign(result.sliced(0, length - p.size(), p.size()), p);
  return result;
}

// Adds or subtracts the coefficients of equal powers.
Tensor combined(const Ufunc& function, const Tensor& a, const Tensor& b) {
  const Index length = std::max(a.size(), b.size());
  const Tensor first = padded(vectorOf(a), length);
  const Tensor second = padded(vectorOf(b), length);
  const Tensor* const operands[] = {&first, &second};
  return apply(function, {operands});
}

// count, count - 1, ..., 1.
Tensor powersDownFrom(Index count) { return iota(count + 1, Type::Int64).sliced(0, count, count, -1); }

// Subtracts factor * terms from the coefficients that begin at `start`.
void subtractAt(const Tensor& p, Index start, const Tensor& factor, const Tensor& terms) {
  const Tensor part = p.sliced(0, start, terms.size());
  applyInto<"subtract">(part, part, apply<"multiply">(factor, terms));
}

void checkOrder(int order) {
  if (order < 0) fail(ErrorKind::Value, "m must not be negative, got {}", order);
}

}  // namespace

Tensor poly(const Tensor& rootsOrMatrix) {
  const bool isMatrix = rootsOrMatrix.ndim() == 2 && rootsOrMatrix.size() > 0;
  const Tensor roots = vectorOf(isMatrix ? linalg::eigvals(rootsOrMatrix) : rootsOrMatrix);
  if (roots.size() == 0) return Tensor::scalar(1.0);
  const DType dtype = roots.dtype().isNarrow() ? linalg::doubleOf(roots.dtype()) : inexactOf(roots.dtype());
  const Tensor p = eye(1, roots.size() + 1, 0, dtype).selected(0, 0);
  for (Index i = 0; i < roots.size(); ++i) subtractAt(p, 1, roots.selected(0, i), p.sliced(0, 0, i + 1));
  const bool hasPairs = dtype.isComplex() && arrayEqual(sort(roots), sort(apply<"conj">(roots)));
  return hasPairs ? copy(real(p)) : p;
}

Tensor polyadd(const Tensor& a, const Tensor& b) { return combined(ufunc<"add">(), a, b); }

Tensor polysub(const Tensor& a, const Tensor& b) { return combined(ufunc<"subtract">(), a, b); }

Tensor polymul(const Tensor& a, const Tensor& b) { return convolve(trimmed(vectorOf(a), 0), trimmed(vectorOf(b), 0)); }

std::pair<Tensor, Tensor> polydiv(const Tensor& dividend, const Tensor& divisor) {
  if (dividend.size() == 0 || divisor.size() == 0)
    fail(ErrorKind::Index, "a polynomial needs at least one coefficient");
  const DType dtype = linalg::resultTypeOf(dividend, divisor);
  const Tensor rest = astype(vectorOf(dividend), dtype.widened());
  const Tensor terms = converted(vectorOf(divisor), inexactOf(divisor.dtype()).widened());
  const Tensor scale = apply<"reciprocal">(terms.selected(0, 0));
  const Index steps = rest.size() - terms.size() + 1;
  const Tensor quotient = zeros({std::max<Index>(steps, 1)}, rest.dtype());
  for (Index i = 0; i < steps; ++i)
    subtractAt(rest, i, applyInto<"multiply">(quotient.selected(0, i), scale, rest.selected(0, i)), terms);
  // As in NumPy, what `allclose` takes for zero counts as cancelled.
  return {converted(quotient, dtype), converted(trimmed(rest, 1e-8), dtype)};
}

Tensor polyder(const Tensor& p, int order) {
  checkOrder(order);
  Tensor result = vectorOf(p);
  for (int i = 0; i < order && i <= p.size(); ++i) {
    const Index degree = std::max<Index>(result.size() - 1, 0);
    result = apply<"multiply">(result.sliced(0, 0, degree), powersDownFrom(degree));
  }
  return result;
}

Tensor polyint(const Tensor& p, int order, const MaybeTensor& constants) {
  checkOrder(order);
  const Tensor given = vectorOf(constants ? *constants : Tensor::scalar(0.0));
  if (given.size() != 1 && given.size() < order)
    fail(ErrorKind::Value, "k must have one constant or at least {}, got {}", order, given.size());
  if (order == 0) return vectorOf(p);
  const Tensor result =
      concatenate({vectorOf(p), given.size() == 1 ? given.broadcast({order}) : given.sliced(0, 0, order)}, 0, {},
                  linalg::doubleOf(promoteTypes(p.dtype(), given.dtype())));
  for (Index count = p.size(); count < result.size(); ++count) {
    const Tensor integrand = result.sliced(0, 0, count);
    applyInto<"divide">(integrand, integrand, powersDownFrom(count));
  }
  return result;
}

}  // namespace nd
