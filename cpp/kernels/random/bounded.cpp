#include "kernels/random/bounded.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/item.h"

namespace nd::kernels::random {
namespace {

// Settles the items from the last down to `first`.
template <class T>
void shuffleEnd(BoundedDraws& draws, std::span<T> items, Index first) {
  for (Index i = std::ssize(items) - 1; i >= first; --i) std::swap(items[i], items[draws.upTo(i)]);
}

// Open addressing, for keys that are spread evenly already.
class IntegerSet {
 public:
  explicit IntegerSet(std::size_t capacity) : slots_(std::bit_ceil(capacity + capacity / 2 + 1), kFree) {}

  // False if it was there before.
  bool insert(std::int64_t key) {
    std::size_t slot = static_cast<std::size_t>(key) & (slots_.size() - 1);
    while (slots_[slot] != kFree && slots_[slot] != key) slot = (slot + 1) & (slots_.size() - 1);
    return std::exchange(slots_[slot], key) == kFree;
  }

 private:
  static constexpr std::int64_t kFree = -1;
  std::vector<std::int64_t> slots_;
};

}  // namespace

[[gnu::always_inline]] inline std::uint64_t BoundedDraws::nextNarrow() {
  if (unusedBits_ == 0) {
    unused_ = bits_.next32();
    unusedBits_ = 32;
  }
  const std::uint64_t drawn = unused_ & ((1ULL << width_) - 1);
  unused_ >>= width_;
  unusedBits_ -= width_;
  return drawn;
}

// The high part of draw * choices is the result. The few low parts that would bias it are drawn again.
std::uint64_t BoundedDraws::upTo(std::uint64_t bound) {
  if (bound == 0) return 0;
  if (bound == UINT64_MAX) return bits_.next64();
  const std::uint64_t choices = bound + 1;
  while (bound > UINT32_MAX) {
    const Wide scaled = Wide::product(bits_.next64(), choices);
    if (scaled.low >= choices || scaled.low >= (0 - choices) % choices) return scaled.high;
  }
  while (true) {
    const std::uint64_t scaled = nextNarrow() * choices;
    const std::uint64_t low = scaled & ((1ULL << width_) - 1);
    if (low >= choices || low >= (1ULL << width_) % choices) return scaled >> width_;
  }
}

void BoundedDraws::fill(char* items, Index itemsize, Index count, std::uint64_t low, std::uint64_t bound) {
  for (char* const end = items + count * itemsize; items != end; items += itemsize) {
    const std::uint64_t value = low + upTo(bound);
    if (itemsize == 8) {
      storeItem(items, value);
    } else if (itemsize == 4) {
      storeItem(items, static_cast<std::uint32_t>(value));
    } else if (itemsize == 2) {
      storeItem(items, static_cast<std::uint16_t>(value));
    } else {
      storeItem(items, static_cast<std::uint8_t>(value));
    }
  }
}

void shuffle(Pcg64& bits, std::span<std::int32_t> items) {
  // Drawing again leaves `last` where it is and swaps that item with itself, which spares an unpredictable branch.
  for (auto last = static_cast<std::uint32_t>(std::max<std::size_t>(items.size(), 1) - 1); last > 0;) {
    const std::uint32_t other = bits.next32() & UINT32_MAX >> std::countl_zero(last);
    std::swap(items[last], items[std::min(other, last)]);
    last -= other <= last ? 1 : 0;
  }
}

void drawDistinct(Pcg64& bits, std::int64_t population, bool shuffles, std::span<std::int64_t> chosen) {
  BoundedDraws draws(bits);
  const Index count = std::ssize(chosen);
  // NumPy's choice of method, which the stream depends on.
  if (population > 10000 && count > population / (shuffles ? 50 : 20)) {
    std::vector<std::int32_t> all(checkedCount({checkedLength(population)}, sizeof(std::int32_t)));
    std::iota(all.begin(), all.end(), 0);
    shuffleEnd(draws, std::span(all), std::ssize(all) - count);
    std::copy(all.end() - count, all.end(), chosen.begin());
    return;
  }
  // Floyd's method needs memory for the sample alone.
  IntegerSet seen(count);
  for (std::int64_t newest = population - count; std::int64_t& item : chosen) {
    item = static_cast<std::int64_t>(draws.upTo(newest));
    if (!seen.insert(item)) seen.insert(item = newest);
    ++newest;
  }
  if (shuffles) shuffleEnd(draws, chosen, 1);
}

}  // namespace nd::kernels::random
