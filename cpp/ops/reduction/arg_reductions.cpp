#include "ops/reduction/arg_reductions.h"

#include <cstring>

#include "iter/reduce.h"
#include "kernels/arg_extreme.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/reduction/reductions.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// Finds the winner of each part of a long row on its own, and then the winner among those.
Index scanInParts(kernels::ArgExtreme scan, const char* row, Index length, DType dtype) {
  constexpr Index kPart = 2 * kTaskWork;
  if (length <= kPart) return scan(row, length);
  const Index itemsize = dtype.itemsize();
  const Tensor winners = Tensor::empty({divideRoundingUp(length, kPart)}, dtype);
  std::vector<Index> positions(winners.size());
  parallelFor(winners.size(), [&](Index part) {
    const Index first = part * kPart;
    positions[part] = first + scan(row + first * itemsize, std::min(kPart, length - first));
    std::memcpy(winners.data() + part * itemsize, row + positions[part] * itemsize, itemsize);
  });
  return positions[scan(winners.data(), winners.size())];
}

// Integers in the order of some datetimes or timedeltas, with NaT above or below all others.
Tensor timeRanks(const Tensor& times, bool isNatHighest) {
  const Tensor counts = times.reinterpreted(Type::Int64);
  // NaT is the lowest int64, so subtracting 1 wraps it round to the highest.
  return isNatHighest ? apply<"subtract">(counts, weakInteger(1)) : counts;
}

Tensor argExtreme(const Tensor& a, std::optional<int> axis, const MaybeTensor& out, bool keepdims, bool largest) {
  if (a.dtype().isTime()) return argExtreme(timeRanks(a, largest), axis, out, keepdims, largest);
  requireNumeric(a.dtype());
  if (axis) axis = normalizeAxis(*axis, std::max(a.ndim(), 1));
  if (a.ndim() == 0) axis.reset();
  const AxisSet axes = axis ? AxisSet().set(*axis) : selectAxes(std::nullopt, a.ndim());
  const Index length = reducedCount(a.shape(), axes);
  if (length == 0) fail(ErrorKind::Value, "an empty axis of shape {} has no extreme", a.shape());
  requirePositionOutput(out);

  const Tensor rows = contiguous(axis ? a.moved(*axis, a.ndim() - 1) : a, a.dtype().widened());
  const kernels::ArgExtreme scan = kernels::argExtremeFor(rows.dtype(), largest);
  const Tensor result = Tensor::empty(keptShape(a.shape(), axes), Type::Int32);
  const std::span<std::int32_t> positions = result.items<std::int32_t>();
  const Index rowBytes = length * rows.itemsize();
  parallelRanges(result.size(), static_cast<double>(rowBytes) / 8 + 8, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      positions[row] = static_cast<std::int32_t>(scanInParts(scan, rows.data() + row * rowBytes, length, rows.dtype()));
    }
  });
  return finishReduction(result, axes, keepdims, out);
}

}  // namespace

void requirePositionOutput(const MaybeTensor& out) {
  if (out && !out->dtype().isInteger()) fail(ErrorKind::Type, "out must have an integer dtype, got {}", out->dtype());
}

Tensor argmax(const Tensor& a, std::optional<int> axis, const MaybeTensor& out, bool keepdims) {
  return argExtreme(a, axis, out, keepdims, true);
}

Tensor argmin(const Tensor& a, std::optional<int> axis, const MaybeTensor& out, bool keepdims) {
  return argExtreme(a, axis, out, keepdims, false);
}

}  // namespace nd
