#include "ops/common/integers.h"

#include <algorithm>
#include <cmath>

#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "runtime/error.h"

namespace nd {
namespace {

bool isWhole(double value) { return value == std::trunc(value) && std::isfinite(value); }

}  // namespace

bool countsAsIntegers(const Tensor& tensor) {
  if (tensor.weak() != Weak::No) return tensor.weak() == Weak::Integer;
  if (!tensor.isLiteral() || tensor.dtype() != Type::Float64) return tensor.isLiteral() && tensor.dtype().isInteger();
  return std::ranges::all_of(tensor.items<double>(), isWhole);
}

Tensor wholeNumbers(const Tensor& tensor, const char* name) {
  if (!tensor.dtype().isReal()) fail(ErrorKind::Type, "{} must be integers, got {}", name, tensor.dtype());
  if (!canCast(tensor.dtype(), Type::Int64)) {
    const Tensor values = contiguous(tensor, Type::Float64);
    for (const double value : values.items<double>()) {
      if (!isWhole(value)) fail(ErrorKind::Type, "{} must be integers, got {}", name, value);
      if (value >= 0x1p63 || value < -0x1p63) fail(ErrorKind::Overflow, "{} is too large for {}", value, name);
    }
  }
  return contiguous(tensor, Type::Int64);
}

Tensor sliceEnds(const Tensor& tensor, const char* name) {
  if (!tensor.dtype().isReal()) return wholeNumbers(tensor, name);
  constexpr double kFar = 0x1p53;
  const Tensor ends = astype(tensor, Type::Float64, Order::C);
  for (double& end : ends.items<double>()) end = isWhole(end) ? std::clamp(end, -kFar, kFar) : end;
  return wholeNumbers(ends, name);
}

Tensor asPythonArray(const Tensor& operand) {
  if (operand.weak() == Weak::No) return operand;
  const bool isInt64 = operand.weak() == Weak::Integer && sideOutOfRange(operand, Type::Int64) == 0;
  Tensor result = converted(operand, isInt64 ? Type::Int64 : operand.dtype());
  result.makeLiteral();
  return result;
}

std::vector<Tensor> asPythonArrays(const std::vector<Tensor>& operands) {
  const bool hasTensor = std::ranges::any_of(operands, [](const Tensor& each) { return each.weak() == Weak::No; });
  std::vector<Tensor> arrays = operands;
  for (Tensor& array : arrays) {
    if (array.weak() == Weak::No) continue;
    array = hasTensor ? asPythonArray(array) : converted(array, array.dtype());
    array.makeLiteral();
  }
  return arrays;
}

void requireAssignable(const Tensor& value, DType dtype, Casting casting) {
  if (!value.isLiteral() || !dtype.isNumeric() || !value.dtype().isNumeric()) {
    return requireCast(value.dtype(), dtype, casting);
  }
  const Weak weak = countsAsIntegers(value) ? Weak::Integer : value.dtype().isComplex() ? Weak::Complex : Weak::Float;
  Promotion promotion;
  promotion.add(dtype);
  promotion.add(value.dtype(), value.dtype() == Type::Bool ? Weak::No : weak);
  requireCast(promotion.result(), dtype, casting);
}

}  // namespace nd
