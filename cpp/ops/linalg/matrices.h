// The checks and conversions that the functions of nd.linalg share.
#pragma once

#include "core/tensor.h"
#include "kernels/linalg/decompositions.h"

namespace nd::linalg {

// LinAlgErrors, unless the tensor is a stack of matrices, a stack of square ones, or a single matrix.
void requireMatrices(const Tensor& a);
void requireSquare(const Tensor& a);
void requireSingleMatrix(const Tensor& a);

inline Index rowsOf(const Tensor& a) { return a.shape(a.ndim() - 2); }
inline Index columnsOf(const Tensor& a) { return a.shape().back(); }
inline Shape batchOf(const Tensor& a) { return a.shape().slice(0, a.ndim() - 2); }

// The dtype of a result: the operands', with integers counted as float64. A TypeError for a non-numeric dtype.
DType resultTypeOf(const Tensor& a);
DType resultTypeOf(const Tensor& a, const Tensor& b);
// As in NumPy, everything is computed in double precision and rounded to the result's dtype at the end.
inline DType doubleOf(DType dtype) { return dtype.isComplex() ? Type::Complex128 : Type::Float64; }
// For results that are complex whatever the input.
inline DType complexOf(DType dtype) { return dtype.isComplex() ? dtype : promoteTypes(dtype, Type::Complex64); }

Tensor transposed(const Tensor& a);
Tensor adjoint(const Tensor& a);

// The least memory that a routine needs, as a number of double-precision matrices of its operand's size.
struct Footprint {
  double results;  // For each matrix of a stack.
  double working;  // For the matrix in hand.
};

// A stack of matrices in the form that the kernels take.
class Matrices {
 public:
  // A MemoryError, before any work, if the routine could not finish.
  Matrices(const Tensor& a, Footprint footprint);
  Matrices(const Tensor& a, Footprint footprint, DType dtype);

  // With nothing to compute, the kernels must not be called.
  bool isEmpty() const { return items_.size() == 0; }
  kernels::MatrixStack stack() const;
  // Uninitialised, with `core` as the shape for each matrix. The dtype defaults to the matrices'.
  Tensor allocate(const Shape& core, std::optional<DType> dtype = std::nullopt) const;

 private:
  Tensor items_;
};

}  // namespace nd::linalg
