#include "kernels/random/bounded.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/item.h"

namespace nd::kernels::random {
namespace {

// A uniform integer below `choices`: the high part of draw * choices, for draws of `width` bits. The few draws that
// would bias it are repeated.
[[gnu::always_inline]] inline std::uint64_t below(std::uint64_t choices, int width, const auto& draw) {
  while (true) {
    const std::uint64_t scaled = draw() * choices;
    const std::uint64_t low = scaled & ((1ULL << width) - 1);
    if (low >= choices || low >= (1ULL << width) % choices) return scaled >> width;
  }
}

[[gnu::always_inline]] inline void storeLowBytes(char* item, Index itemsize, std::uint64_t value) {
  if (itemsize == 8) return storeItem(item, value);
  if (itemsize == 4) return storeItem(item, static_cast<std::uint32_t>(value));
  if (itemsize == 2) return storeItem(item, static_cast<std::uint16_t>(value));
  storeItem(item, static_cast<std::uint8_t>(value));
}

// A word gives at most one item, so a block draws none too many. A rejected draw is written over, without a branch.
void fillByMasking(Twister& twister, std::span<char> items, Index itemsize, std::uint64_t low, std::uint32_t bound) {
  const std::uint32_t mask = UINT32_MAX >> std::countl_zero(bound);
  std::array<std::uint32_t, 512> block;
  while (!items.empty()) {
    const std::span words = std::span(block).first(std::min<std::size_t>(items.size() / itemsize, block.size()));
    twister.fillWords(words);
    for (const std::uint32_t word : words) {
      storeLowBytes(items.data(), itemsize, low + (word & mask));
      items = items.subspan((word & mask) <= bound ? itemsize : 0);
    }
  }
}

// A partial Fisher-Yates shuffle, which picks the items from the last down to `first`.
template <class T>
void shuffleEnd(BoundedDraws& draws, std::span<T> items, Index first) {
  for (Index i = std::ssize(items) - 1; i >= first; --i) std::swap(items[i], items[draws.upTo(i)]);
}

// Open addressing, for keys that are spread evenly already.
class IntegerSet {
 public:
  explicit IntegerSet(std::size_t capacity) : slots_(std::bit_ceil(capacity + capacity / 2 + 1), kFree) {}

  // Returns false if the key was already in the set.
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

[[gnu::always_inline]] inline std::uint64_t BoundedDraws::nextPiece(auto& generator) {
  if (unusedBits_ == 0) {
    unused_ = generator.next32();
    unusedBits_ = 32;
  }
  unusedBits_ -= width_;
  return std::exchange(unused_, unused_ >> width_) & ((1ULL << width_) - 1);
}

[[gnu::noinline]] std::uint64_t BoundedDraws::maskedUpTo(std::uint64_t bound) {
  while (bound > 0) {
    const std::uint64_t mask = UINT64_MAX >> std::countl_zero(bound);
    const std::uint64_t drawn = (bound > UINT32_MAX ? bits_.next64() : nextPiece(bits_)) & mask;
    if (drawn <= bound) return drawn;
  }
  return 0;
}

std::uint64_t BoundedDraws::upTo(std::uint64_t bound) {
  if (bound == 0 || bound == UINT64_MAX || bits_.isLegacy()) return maskedUpTo(bound);
  const std::uint64_t choices = bound + 1;
  while (bound > UINT32_MAX) {
    const Wide scaled = Wide::product(bits_.pcg.next64(), choices);
    if (scaled.low >= choices || scaled.low >= (0 - choices) % choices) return scaled.high;
  }
  return below(choices, width_, [this] { return nextPiece(bits_.pcg); });
}

// With so few bits, nearly every draw would need the division in `below`. A rejected draw is written over.
template <class T, int kWidth>
void BoundedDraws::fillNarrow(char* items, const char* end, std::uint32_t low, std::uint32_t choices) {
  constexpr std::uint32_t kMask = (1U << kWidth) - 1;
  const std::uint32_t firstFair = (kMask + 1) % choices;
  Pcg64 own = bits_.pcg;
  auto unused = static_cast<std::uint32_t>(unused_);
  int unusedBits = unusedBits_;
  while (items != end) {
    if (unusedBits == 0) {
      unused = own.next32();
      unusedBits = 32;
    }
    const std::uint32_t scaled = (unused & kMask) * choices;
    unused >>= kWidth;
    unusedBits -= kWidth;
    storeItem(items, static_cast<T>(low + (scaled >> kWidth)));
    items += (scaled & kMask) < firstFair ? 0 : sizeof(T);
  }
  bits_.pcg = own;
  unused_ = unused;
  unusedBits_ = unusedBits;
}

void BoundedDraws::fill(char* items, Index itemsize, Index count, std::uint64_t low, std::uint64_t bound) {
  char* const end = items + count * itemsize;
  if (bound == 0 || bound > UINT32_MAX || (bits_.isLegacy() && width_ < 32)) {
    for (; items != end; items += itemsize) storeLowBytes(items, itemsize, low + upTo(bound));
    return;
  }
  if (bits_.isLegacy()) return fillByMasking(*bits_.twister, {items, end}, itemsize, low, bound);
  if (width_ == 1) return fillNarrow<std::uint8_t, 1>(items, end, low, bound + 1);
  if (width_ == 8) return fillNarrow<std::uint8_t, 8>(items, end, low, bound + 1);
  if (width_ == 16) return fillNarrow<std::uint16_t, 16>(items, end, low, bound + 1);
  // The usual case, with the generator in registers.
  Pcg64 own = bits_.pcg;
  for (; items != end; items += itemsize)
    storeLowBytes(items, itemsize, low + below(bound + 1, 32, [&] { return own.next32(); }));
  bits_.pcg = own;
}

void shuffle(Source& bits, std::span<std::int32_t> items) {
  Source own = bits;
  // A draw above `last` is rejected without an unpredictable branch: the item swaps with itself, and `last` stays.
  for (auto last = static_cast<std::uint32_t>(std::max<std::size_t>(items.size(), 1) - 1); last > 0;) {
    const std::uint32_t other = own.next32() & UINT32_MAX >> std::countl_zero(last);
    std::swap(items[last], items[std::min(other, last)]);
    last -= other <= last ? 1 : 0;
  }
  bits = own;
}

void drawDistinct(Source& bits, std::int64_t population, bool shuffles, std::span<std::int64_t> chosen) {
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
