#include "ops/creation/ranges.h"

#include <array>
#include <cmath>

#include "kernels/elementwise/cast.h"
#include "kernels/sequential.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/reduction/reductions.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// Holds the difference of any two 64-bit integers.
using Wide = __int128;

std::optional<Wide> wholeValue(const Tensor& scalar) {
  if (scalar.dtype() == Type::UInt64) return valueOf<std::uint64_t>(scalar);
  const bool isSafeNumber = scalar.weak() == Weak::Integer && std::abs(valueOf<double>(scalar)) <= 0x1p53;
  if (!scalar.dtype().isInexact() || isSafeNumber) return valueOf<std::int64_t>(scalar);
  return std::nullopt;
}

Tensor literalOf(Wide value) {
  if (value <= INT64_MAX) return weakInteger(static_cast<std::int64_t>(value));
  return Tensor::scalar(static_cast<std::uint64_t>(value), Weak::Integer);
}

struct Progression {
  double length;
  Tensor first;
  Tensor second;
};

Progression progressionOf(const Tensor& start, const Tensor& stop, const Tensor& step) {
  const std::optional<Wide> from = wholeValue(start);
  const std::optional<Wide> to = wholeValue(stop);
  const std::optional<Wide> by = wholeValue(step);
  if (from && to && by) {
    const Wide length = (*to - *from + *by - (*by > 0 ? 1 : -1)) / *by;
    return {static_cast<double>(length), literalOf(*from), literalOf(*from + *by)};
  }
  const auto first = valueOf<double>(start);
  const double span = valueOf<double>(stop) - first;
  const double steps = span / valueOf<double>(step);
  // A quotient that underflows still leaves room for the start.
  const bool underflowed = steps == 0 && span != 0 && !std::signbit(steps);
  return {underflowed ? 1 : std::ceil(steps), weakFloat(first), weakFloat(first + valueOf<double>(step))};
}

}  // namespace

Tensor iota(Index count, DType dtype) {
  if (!dtype.isNumeric()) return astype(iota(count), dtype);
  Tensor result = Tensor::empty({count}, dtype);
  parallelRanges(count, 1, [&](Index begin, Index end) {
    constexpr Index kBlock = 1024;
    std::int32_t positions[kBlock];
    for (Index first = begin; first < end; first += kBlock) {
      const Index length = std::min(kBlock, end - first);
      kernels::countUpFrom(static_cast<std::int32_t>(first), std::span(positions, length));
      kernels::castItems(Type::Int32, dtype, reinterpret_cast<char*>(positions),
                         result.data() + first * dtype.itemsize(), length);
    }
  });
  return result;
}

Tensor arange(const Tensor& start, const MaybeTensor& stop, const MaybeTensor& step, std::optional<DType> dtype) {
  const std::array bounds = {stop ? start : weakInteger(0), stop.value_or(start), step.value_or(weakInteger(1))};
  for (const Tensor& bound : bounds) {
    if (bound.ndim() > 0 || !bound.dtype().isReal()) fail(ErrorKind::Type, "start, stop and step must be real scalars");
  }
  if (valueOf<double>(bounds[2]) == 0) fail(ErrorKind::Value, "step must not be zero");
  const DType type = dtype.value_or(promoteTypes(resultType(bounds), Type::Int64));
  requireNumeric(type);
  const auto [length, first, second] = progressionOf(bounds[0], bounds[1], bounds[2]);
  if (!std::isfinite(length)) fail(ErrorKind::Value, "cannot compute a length from these bounds and step");
  const Index count = checkedLength(static_cast<std::int64_t>(std::clamp(length, 0.0, 0x1p62)));
  if (type == Type::Bool && count > 2) fail(ErrorKind::Type, "a range of bool has at most 2 elements");
  checkedCount({count}, type.itemsize());

  // As in NumPy, the first two items are converted to the dtype, and their difference there is the step.
  Tensor result = iota(count, type.widened());
  // For 0, 1, 2 and so on, that is the answer.
  const bool countsFromZero =
      first.weak() == Weak::Integer && valueOf<double>(first) == 0 && valueOf<double>(second) == 1;
  if (countsFromZero && type == result.dtype()) return result;
  if (count > 2) {
    const Tensor origin = astype(first, result.dtype());
    applyInto<"multiply">(result, result, apply<"subtract">(astype(second, result.dtype()), origin));
    applyInto<"add">(result, result, origin);
  }
  if (count > 0) assign(result.selected(0, 0), astype(first, type));
  if (count > 1) assign(result.selected(0, 1), astype(second, type));
  return converted(result, type);
}

std::pair<Tensor, Tensor> linspace(const Tensor& start, const Tensor& stop, std::int64_t count, bool endpoint,
                                   std::optional<DType> dtype, int axis) {
  if (count < 0) fail(ErrorKind::Value, "the number of samples must not be negative, got {}", count);
  const DType natural = inexactOf(resultType(std::array{start, stop}));
  requireNumeric(natural);
  const DType working = natural.widened();
  const Tensor first = converted(start, working);
  const Tensor span = apply<"subtract">(converted(stop, working), first);
  const int position = normalizeAxis(axis, span.ndim() + 1);
  const std::int64_t intervals = endpoint ? count - 1 : count;
  const Tensor step = intervals > 0 ? apply<"divide">(span, weakInteger(intervals)) : astype(weakFloat(NAN), working);

  Tensor samples = iota(checkedLength(count), working);
  while (samples.ndim() <= span.ndim()) samples = samples.expanded(1);
  // A step that underflows to zero is applied in two parts.
  const bool stepIsUsable = intervals > 0 && allTrue(step);
  if (intervals > 0 && !stepIsUsable) samples = apply<"divide">(samples, weakInteger(intervals));
  const Tensor& factor = stepIsUsable ? step : span;
  samples = span.ndim() == 0 ? applyInto<"multiply">(samples, samples, factor) : apply<"multiply">(samples, factor);
  applyInto<"add">(samples, samples, first);
  if (endpoint && count > 1) assign(samples.selected(0, samples.shape(0) - 1), stop);
  if (dtype && dtype->isInteger()) applyInto<"floor">(samples, samples);
  return {converted(samples.moved(0, position), dtype.value_or(natural)), converted(step, natural)};
}

}  // namespace nd
