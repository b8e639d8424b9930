#include "ops/linalg/matrices.h"

#include "ops/creation/copy.h"
#include "ops/products/products.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd::linalg {
namespace {

Tensor itemsFor(const Tensor& a, Footprint footprint, DType dtype) {
  const double copies = footprint.results + (a.dtype() == dtype && a.isContiguous() ? 0 : 1);
  const double area = static_cast<double>(rowsOf(a)) * columnsOf(a);
  if (a.size() > 0) requireRoom((copies * a.size() + footprint.working * area) * dtype.itemsize());
  return contiguous(a, dtype);
}

}  // namespace

void requireMatrices(const Tensor& a) {
  if (a.ndim() < 2) fail(ErrorKind::LinAlg, "a matrix needs at least 2 axes, got shape {}", a.shape());
}

void requireSquare(const Tensor& a) {
  requireMatrices(a);
  if (rowsOf(a) != columnsOf(a)) fail(ErrorKind::LinAlg, "the matrix must be square, got shape {}", a.shape());
}

void requireSingleMatrix(const Tensor& a) {
  if (a.ndim() != 2) fail(ErrorKind::LinAlg, "a matrix must have exactly 2 axes, got shape {}", a.shape());
}

DType resultTypeOf(const Tensor& a) {
  requireNumeric(a.dtype());
  return inexactOf(a.dtype());
}

DType resultTypeOf(const Tensor& a, const Tensor& b) { return promoteTypes(resultTypeOf(a), resultTypeOf(b)); }

Tensor transposed(const Tensor& a) { return a.swapped(a.ndim() - 2, a.ndim() - 1); }

Tensor adjoint(const Tensor& a) { return conjugated(transposed(a)); }

Matrices::Matrices(const Tensor& a, Footprint footprint) : Matrices(a, footprint, resultTypeOf(a)) {}

Matrices::Matrices(const Tensor& a, Footprint footprint, DType dtype)
    : items_(itemsFor(a, footprint, doubleOf(dtype))) {}

kernels::MatrixStack Matrices::stack() const {
  return {items_.data(), batchOf(items_).product(), rowsOf(items_), columnsOf(items_), items_.dtype().isComplex()};
}

Tensor Matrices::allocate(const Shape& core, std::optional<DType> dtype) const {
  Shape shape = batchOf(items_);
  shape.append(core);
  return Tensor::empty(shape, dtype.value_or(items_.dtype()));
}

}  // namespace nd::linalg
