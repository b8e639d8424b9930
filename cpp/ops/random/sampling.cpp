#include "ops/random/sampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "kernels/random/bounded.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/ranges.h"
#include "ops/indexing/take.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd::random {
namespace {

std::optional<std::int64_t> wholeNumberIn(const Tensor& a) {
  if (a.ndim() > 0 || !a.dtype().isReal()) return std::nullopt;
  const auto value = valueOf<double>(a);
  if (value != std::trunc(value) || (a.dtype() != Type::Int64 && std::abs(value) >= 0x1p63)) return std::nullopt;
  return valueOf<std::int64_t>(a);
}

std::vector<double> checkedChances(const Tensor& given, std::int64_t population) {
  const Tensor chances = realParameter(given, "p");
  if (chances.ndim() != 1 || chances.size() != population)
    fail(ErrorKind::Value, "p must be a vector of {} probabilities, got shape {}", population, chances.shape());
  const std::span<const double> items = chances.items<double>();
  for (const double chance : items) {
    if (!(chance >= 0)) fail(ErrorKind::Value, "p must not be negative or NaN, got {}", chance);
  }
  const int digits = inexactOf(given.dtype()).info().digits;
  const auto total = valueOf<double>(sum(chances));
  if (std::abs(total - 1) > std::sqrt(std::ldexp(1, 1 - digits)))
    fail(ErrorKind::Value, "p must add up to 1, got {}", total);
  return {items.begin(), items.end()};
}

// Without replacement, NumPy draws all that are still missing, keeps the new ones, and starts over without them.
void drawWeighted(Source& bits, std::vector<double> chances, bool replaces, std::span<std::int64_t> chosen) {
  const auto possible = std::ranges::count_if(chances, [](double chance) { return chance > 0; });
  if (!replaces && possible < std::ssize(chosen))
    fail(ErrorKind::Value, "cannot take {} different items when p allows only {}", chosen.size(), possible);
  std::vector<double> cumulative(chances.size());
  for (std::size_t found = 0; found < chosen.size();) {
    std::partial_sum(chances.begin(), chances.end(), cumulative.begin());
    for (const double total = cumulative.back(); double& part : cumulative) part /= total;
    for (std::size_t missing = chosen.size() - found; missing > 0; --missing) {
      const Index item = std::ranges::upper_bound(cumulative, bits.unit()) - cumulative.begin();
      if (replaces || std::exchange(chances[item], 0) > 0) chosen[found++] = item;
    }
  }
}

}  // namespace

Tensor choice(Source& bits, const Tensor& a, const Size& size, bool replaces, const MaybeTensor& chances, int axis,
              bool shuffles) {
  const std::optional<std::int64_t> number = wholeNumberIn(a);
  if (a.ndim() == 0 && !number) fail(ErrorKind::Value, "a must be a whole number or have an axis to choose along");
  if (a.ndim() > 1 && bits.isLegacy()) fail(ErrorKind::Value, "a must be a vector, got shape {}", a.shape());
  const std::int64_t population = number ? *number : a.shape(normalizeAxis(axis, a.ndim()));
  const Tensor positions = Tensor::empty(size.value_or(Shape()), Type::Int64);
  const std::span<std::int64_t> chosen = positions.items<std::int64_t>();
  const Index count = std::ssize(chosen);
  if (count > 0 && population < (replaces ? 1 : count))
    fail(ErrorKind::Value, "cannot take {} {}items from {}", count, replaces ? "" : "different ", population);

  if (chances) {
    drawWeighted(bits, checkedChances(*chances, population), replaces, chosen);
  } else if (replaces) {
    kernels::random::BoundedDraws(bits).fill(positions.data(), positions.itemsize(), count, 0, population - 1);
  } else if (bits.isLegacy()) {
    const Tensor order = permutation(bits, weakInteger(population), 0);
    std::copy_n(order.items<std::int32_t>().begin(), count, chosen.begin());
  } else {
    kernels::random::drawDistinct(bits, population, shuffles, chosen);
  }
  if (!number) return take(a, positions, axis);
  return converted(positions, population - 1 <= INT32_MAX ? Type::Int32 : Type::Int64);
}

Tensor permutation(Source& bits, const Tensor& a, int axis) {
  const std::optional<std::int64_t> number = wholeNumberIn(a);
  const Tensor order =
      iota(number ? checkedLength(std::max<std::int64_t>(*number, 0)) : a.shape(normalizeAxis(axis, a.ndim())));
  kernels::random::shuffle(bits, order.items<std::int32_t>());
  return number ? order : take(a, order, axis);
}

Tensor shuffle(Source& bits, const Tensor& a, int axis) {
  if (a.ndim() == 0) fail(ErrorKind::Type, "a 0-d tensor cannot be shuffled");
  requireWritable(a);
  normalizeAxis(axis, a.ndim());
  if (a.size() > 0) assign(a, permutation(bits, a, axis));
  return a;
}

Tensor permuted(Source& bits, const Tensor& a, std::optional<int> axis, const MaybeTensor& out) {
  if (axis) axis = normalizeAxis(*axis, a.ndim());
  if (a.ndim() == 0) fail(ErrorKind::Type, "a 0-d tensor cannot be shuffled");
  Tensor result = out ? deliver(a, out, Casting::Safe) : copy(a, Order::Keep);
  // Without an axis, NumPy shuffles a result in Fortran order as it lies in memory.
  const Tensor reversed = reversedAxes(result);
  const Tensor lines = axis ? result.moved(*axis, a.ndim() - 1) : reversed.isContiguous() ? reversed : result;
  const Tensor order = iota(a.size());
  const std::span<std::int32_t> positions = order.items<std::int32_t>();
  const std::size_t length = axis ? a.shape(*axis) : a.size();
  for (std::size_t start = 0; start < positions.size(); start += length)
    kernels::random::shuffle(bits, positions.subspan(start, length));
  assign(lines, take(lines, reshape(order, lines.shape())));
  return result;
}

}  // namespace nd::random
