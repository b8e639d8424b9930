#include "ops/linalg/chains.h"

#include <cmath>

#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/linalg/matrices.h"
#include "ops/linalg/solving.h"
#include "ops/products/contraction.h"
#include "ops/products/matmul.h"
#include "ops/products/products.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd::linalg {
namespace {

// The order of multiplication that takes the least work, by dynamic programming over the runs of the chain.
class Chain {
 public:
  explicit Chain(const std::vector<Tensor>& matrices)
      : matrices_(matrices), count_(std::ssize(matrices)), runs_(checkedLength(std::int64_t{count_} * count_)) {
    for (Index first = count_ - 1; first >= 0; --first) {
      for (Index last = first + 1; last < count_; ++last) plan(first, last);
    }
  }

  Tensor product(Index first, Index last) const {
    if (first == last) return matrices_[first];
    const Index cut = runs_[first * count_ + last].cut;
    return matmul(product(first, cut), product(cut + 1, last));
  }

 private:
  struct Run {
    double cost = 0;
    Index cut = 0;
  };

  void plan(Index first, Index last) {
    Run best = {INFINITY, first};
    const double area = static_cast<double>(rowsOf(matrices_[first])) * static_cast<double>(columnsOf(matrices_[last]));
    for (Index cut = first; cut < last; ++cut) {
      const double cost = runs_[first * count_ + cut].cost + runs_[(cut + 1) * count_ + last].cost +
                          area * static_cast<double>(columnsOf(matrices_[cut]));
      // Of equal cuts the last one up to the middle, so that a long chain of squares does not recurse deeply.
      if (cost < best.cost || (cost == best.cost && 2 * cut < first + last)) best = {cost, cut};
    }
    runs_[first * count_ + last] = best;
  }

  const std::vector<Tensor>& matrices_;
  Index count_;
  std::vector<Run> runs_;
};

}  // namespace

Tensor matrixPower(const Tensor& a, std::int64_t exponent) {
  requireSquare(a);
  requireNumeric(a.dtype());
  if (exponent == 0) return full(a.shape(), eye(rowsOf(a), std::nullopt, 0, a.dtype()));
  const DType type = exponent < 0 ? resultTypeOf(a) : a.dtype();
  Tensor square = exponent < 0 ? inv(converted(a, type.widened())) : converted(a, type.widened());
  const auto bits = static_cast<std::uint64_t>(exponent);
  MaybeTensor power;
  for (std::uint64_t rest = exponent < 0 ? -bits : bits; rest > 0; rest /= 2) {
    if (rest % 2 == 1) power = power ? matmul(*power, square) : square;
    if (rest > 1) square = matmul(square, square);
  }
  return converted(power.value_or(square), type);
}

Tensor multiDot(const std::vector<Tensor>& tensors, const MaybeTensor& out) {
  if (tensors.size() < 2) fail(ErrorKind::Value, "needs at least 2 operands, got {}", tensors.size());
  if (tensors.size() == 2) return dot(tensors[0], tensors[1], out);
  const DType type = productType(tensors);
  AxisSet added;
  added[0] = tensors.front().ndim() == 1;
  added[1] = tensors.back().ndim() == 1;
  std::vector<Tensor> matrices = tensors;
  if (added[0]) matrices.front() = tensors.front().expanded(0);
  if (added[1]) matrices.back() = tensors.back().expanded(1);
  for (Tensor& matrix : matrices) {
    requireSingleMatrix(matrix);
    matrix = converted(matrix, type.widened());
  }
  return deliver(converted(withoutAxes(Chain(matrices).product(0, std::ssize(matrices) - 1), added), type), out);
}

}  // namespace nd::linalg
