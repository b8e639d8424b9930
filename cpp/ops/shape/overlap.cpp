#include "ops/shape/overlap.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace nd {
namespace {

// What one axis can add to an offset: stride * n, for any n from 0 to `most`.
struct Term {
  std::int64_t stride;
  std::int64_t most;
};

// Adds a term for each axis. Terms with equal strides are merged, and the largest stride comes first.
void addTerms(const Tensor& tensor, std::vector<Term>& terms) {
  for (int axis = 0; axis < tensor.ndim(); ++axis) {
    const std::int64_t stride = std::abs(tensor.stride(axis));
    if (stride == 0 || tensor.shape(axis) == 1) continue;
    auto place = std::ranges::find_if(terms, [&](const Term& term) { return term.stride <= stride; });
    if (place == terms.end() || place->stride != stride) place = terms.insert(place, {stride, 0});
    place->most += tensor.shape(axis) - 1;
  }
}

// The offset of the element that lies first in memory, or with a direction of 1, last.
std::int64_t outermostOffset(const Tensor& tensor, int direction) {
  std::int64_t offset = tensor.offset();
  for (int axis = 0; axis < tensor.ndim(); ++axis) {
    if (tensor.stride(axis) * direction > 0) offset += std::int64_t{tensor.stride(axis)} * (tensor.shape(axis) - 1);
  }
  return offset;
}

// Whether the terms can add up to something from `low` to `high`. Their reach and common divisor prune the search.
bool canSumTo(std::span<const Term> terms, std::int64_t low, std::int64_t high) {
  if (high < 0) return false;
  if (low <= 0) return true;
  std::int64_t reach = 0;
  std::int64_t divisor = 0;
  for (const Term& term : terms) {
    reach += term.stride * term.most;
    divisor = std::gcd(divisor, term.stride);
  }
  if (reach < low || high / divisor * divisor < low) return false;
  const auto [stride, most] = terms.front();
  const std::int64_t restReach = reach - stride * most;
  for (std::int64_t times = std::min(most, high / stride); times >= 0 && times * stride + restReach >= low; --times) {
    if (canSumTo(terms.subspan(1), low - times * stride, high - times * stride)) return true;
  }
  return false;
}

}  // namespace

// Counting a's elements up from its lowest address and b's down from its highest makes all strides positive. The
// tensors share a byte if multiples of those strides can bridge the distance between the two starting points.
bool sharesMemory(const Tensor& a, const Tensor& b) {
  if (!mayOverlap(a, b) || a.itemsize() == 0 || b.itemsize() == 0) return false;
  std::vector<Term> terms;
  addTerms(a, terms);
  addTerms(b, terms);
  const std::int64_t distance = outermostOffset(b, 1) - outermostOffset(a, -1);
  return canSumTo(terms, distance - (a.itemsize() - 1), distance + (b.itemsize() - 1));
}

}  // namespace nd
