#include "ops/products/products.h"

#include <algorithm>
#include <array>

#include "ops/creation/copy.h"
#include "ops/products/contraction.h"
#include "ops/products/matmul.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/axes.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

DType typeOfProduct(const Tensor& a, const Tensor& b) { return productType(std::array{a, b}); }

[[noreturn]] void failUnaligned(const Tensor& a, int axisA, const Tensor& b, int axisB) {
  fail(ErrorKind::Value, "shapes {} and {} are not aligned: axis {} of the first differs from axis {} of the second",
       a.shape(), b.shape(), axisA, axisB);
}

// Distinct labels, counting up from `first`.
std::string labelsFrom(char first, int count) {
  std::string labels;
  while (std::ssize(labels) < count) labels += first++;
  return labels;
}

// The axes are in range and distinct.
Tensor sumOverPairs(const Tensor& a, const Axes& axesA, const Tensor& b, const Axes& axesB) {
  const std::string labelsA = labelsFrom(1, a.ndim());
  std::string labelsB = labelsFrom(1 + kMaxAxes, b.ndim());
  std::string output = labelsA + labelsB;
  for (std::size_t i = 0; i < axesA.size(); ++i) {
    if (a.shape(axesA[i]) != b.shape(axesB[i])) failUnaligned(a, axesA[i], b, axesB[i]);
    std::erase(output, labelsA[axesA[i]]);
    std::erase(output, labelsB[axesB[i]]);
    labelsB[axesB[i]] = labelsA[axesA[i]];
  }
  return contract({{a, labelsA}, {b, labelsB}}, output, typeOfProduct(a, b));
}

// NumPy's tensordot raises a plain IndexError, not an AxisError.
Axes checkedAxes(const Tensor& a, const Axes& axes) {
  for (const int axis : axes) {
    if (axis < -a.ndim() || axis >= a.ndim()) fail(ErrorKind::Index, "shape {} has no axis {}", a.shape(), axis);
  }
  return normalizeAxes(axes, a.ndim());
}

// Over a's last axis and one of b's; with a scalar, over none.
Tensor sumOverLast(const Tensor& a, const Tensor& b, int axisB) {
  return a.ndim() == 0 || b.ndim() == 0 ? sumOverPairs(a, {}, b, {}) : sumOverPairs(a, {a.ndim() - 1}, b, {axisB});
}

// The label 'j' is summed over. The axes before the labelled ones broadcast.
Tensor stackedProduct(const Tensor& a, const std::string& coreA, const Tensor& b, const std::string& coreB,
                      const std::string& coreResult, std::optional<DType> dtype) {
  requireAxes(a, static_cast<int>(coreA.size()));
  requireAxes(b, static_cast<int>(coreB.size()));
  const int outerA = a.ndim() - static_cast<int>(coreA.size());
  const int outerB = b.ndim() - static_cast<int>(coreB.size());
  const int axisA = outerA + static_cast<int>(coreA.find('j'));
  if (a.shape(axisA) != b.shape(outerB)) failUnaligned(a, axisA, b, outerB);
  if (outerA == 0 && outerB == 0) return matmul(a, b, {}, dtype.value_or(typeOfProduct(a, b)));
  const std::string batch =
      labelsFrom(1, broadcastShapes(a.shape().slice(0, outerA), b.shape().slice(0, outerB)).size());
  const DType common = typeOfProduct(a, b);
  const DType type = dtype.value_or(common);
  requireNumeric(type);
  for (const Tensor* operand : {&a, &b}) requireCast(operand->dtype(), type, Casting::SameKind);
  return contract({{a, batch.substr(batch.size() - outerA) + coreA}, {b, batch.substr(batch.size() - outerB) + coreB}},
                  batch + coreResult, type);
}

Tensor withAxisLast(const Tensor& a, int axis) {
  requireAxes(a, 1);
  return a.moved(normalizeAxis(axis, a.ndim()), a.ndim() - 1);
}

}  // namespace

Tensor conjugated(const Tensor& a) { return a.dtype().isComplex() ? apply<"conj">(a) : a; }

Tensor tensordot(const Tensor& a, const Tensor& b, const SummedAxes& axes) {
  if (const auto* lists = std::get_if<std::vector<Axes>>(&axes)) {
    if (lists->size() != 2 || lists->front().size() != lists->back().size())
      fail(ErrorKind::Value, "axes must be a count, or two lists of the same length");
    return sumOverPairs(a, checkedAxes(a, lists->front()), b, checkedAxes(b, lists->back()));
  }
  const int count = std::get<int>(axes);
  if (count > std::min(a.ndim(), b.ndim()))
    fail(ErrorKind::Index, "cannot sum over {} axes of shapes {} and {}", count, a.shape(), b.shape());
  Axes last;
  Axes first;
  for (int axis = 0; axis < count; ++axis) {
    last.push_back(a.ndim() - count + axis);
    first.push_back(axis);
  }
  return sumOverPairs(a, last, b, first);
}

Tensor dot(const Tensor& a, const Tensor& b, const MaybeTensor& out) {
  const bool isMatmul = a.ndim() > 0 && (b.ndim() == 1 || b.ndim() == 2);
  return isMatmul ? matmul(a, b, out) : deliver(sumOverLast(a, b, b.ndim() - std::min(b.ndim(), 2)), out);
}

Tensor inner(const Tensor& a, const Tensor& b) {
  const bool isMatmul = a.ndim() > 0 && (b.ndim() == 1 || b.ndim() == 2) && a.shape().back() == b.shape().back();
  return isMatmul ? matmul(a, reversedAxes(b), {}, typeOfProduct(a, b)) : sumOverLast(a, b, b.ndim() - 1);
}

Tensor vdot(const Tensor& a, const Tensor& b) {
  if (a.size() != b.size()) fail(ErrorKind::Value, "shapes {} and {} differ in size", a.shape(), b.shape());
  return matmul(conjugated(reshape(a, {-1})), reshape(b, {-1}), {}, typeOfProduct(a, b));
}

Tensor outer(const Tensor& a, const Tensor& b, const MaybeTensor& out) {
  const DType type = typeOfProduct(a, b);
  return deliver(apply<"multiply">(converted(reshape(a, {a.size(), 1}), type), converted(reshape(b, {b.size()}), type)),
                 out);
}

Tensor kron(const Tensor& a, const Tensor& b) {
  const DType type = typeOfProduct(a, b);
  const int ndim = std::max(a.ndim(), b.ndim());
  const Tensor left = withLeadingAxes(converted(a, type), ndim);
  const Tensor right = withLeadingAxes(converted(b, type), ndim);
  Shape shape;
  for (int axis = 0; axis < ndim; ++axis)
    shape.append(checkedLength(std::int64_t{left.shape(axis)} * right.shape(axis)));
  Tensor result = Tensor::empty(shape, type);
  if (result.size() == 0) return result;
  // Each axis of the result is a's axis with b's inside it. Leaving out those of length 1 keeps to the limit on axes.
  Shape pairs;
  std::array<Strides, 2> strides;
  for (int axis = 0; axis < ndim; ++axis) {
    for (const int side : {0, 1}) {
      const Tensor& operand = side == 0 ? left : right;
      if (operand.shape(axis) == 1) continue;
      pairs.append(operand.shape(axis));
      strides[side].append(operand.stride(axis));
      strides[1 - side].append(0);
    }
  }
  applyInto<"multiply">(reshape(result, pairs), left.view(pairs, strides[0]), right.view(pairs, strides[1]));
  return result;
}

Tensor cross(const Tensor& a, const Tensor& b, int axisA, int axisB, int axisC, std::optional<int> axis) {
  const DType type = typeOfProduct(a, b);
  const Tensor left = converted(withAxisLast(a, axis.value_or(axisA)), type.widened());
  const Tensor right = converted(withAxisLast(b, axis.value_or(axisB)), type.widened());
  if (left.shape().back() != 3 || right.shape().back() != 3)
    fail(ErrorKind::Value, "the vectors must have 3 components, got {} and {}", left.shape().back(),
         right.shape().back());
  const Tensor result = Tensor::empty(broadcastShapes(left.shape(), right.shape()), type.widened());
  const int place = normalizeAxis(axis.value_or(axisC), result.ndim());
  const auto component = [](const Tensor& vectors, int index) {
    return vectors.selected(vectors.ndim() - 1, index % 3);
  };
  for (int i = 0; i < 3; ++i) {
    applyInto<"subtract">(component(result, i), apply<"multiply">(component(left, i + 1), component(right, i + 2)),
                          apply<"multiply">(component(left, i + 2), component(right, i + 1)));
  }
  return converted(result, type).moved(result.ndim() - 1, place);
}

Tensor vecdot(const Tensor& a, const Tensor& b, const MaybeTensor& out, int axis, std::optional<DType> dtype,
              bool keepdims) {
  const Tensor sums = stackedProduct(conjugated(withAxisLast(a, axis)), "j", withAxisLast(b, axis), "j", "", dtype);
  return deliver(keepdims ? sums.expanded(normalizeAxis(axis, sums.ndim() + 1)) : sums, out);
}

Tensor matvec(const Tensor& matrix, const Tensor& vector, const MaybeTensor& out, std::optional<DType> dtype) {
  return deliver(stackedProduct(matrix, "ij", vector, "j", "i", dtype), out);
}

Tensor vecmat(const Tensor& vector, const Tensor& matrix, const MaybeTensor& out, std::optional<DType> dtype) {
  return deliver(stackedProduct(conjugated(vector), "j", matrix, "jk", "k", dtype), out);
}

Tensor trace(const Tensor& a, std::int64_t offset, int first, int second, std::optional<DType> dtype,
             const MaybeTensor& out) {
  return sum(diagonal(a, offset, first, second), {Axes{-1}, dtype, out});
}

}  // namespace nd
