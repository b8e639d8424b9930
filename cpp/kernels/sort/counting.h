// The loops of a radix sort. Scalar instructions are their cost, so each key's counter is found with vectors, a block
// of keys at a time, and the counters hold addresses instead of positions.
#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "runtime/index.h"

namespace nd::kernels {

inline constexpr int kWidestDigit = 11;

// The bits of a key's distance from the least key, from `shift` upwards.
template <class Key>
struct Prefix {
  using Distance = std::make_unsigned_t<Key>;
  Distance operator()(Key key) const { return (static_cast<Distance>(key) - static_cast<Distance>(least)) >> shift; }
  Key least;
  int shift;
};

// Calls visit(entry, key) for each key, with the table's entry for the lowest `bits` bits of its prefix.
template <class Key, class Entry>
void forEntries(const Key* keys, Index count, Prefix<Key> prefix, int bits, Entry* table, auto visit) {
  constexpr Index kBlock = 256;
  constexpr int kUnrolled = 8;
  const Index mask = (Index{1} << bits) - 1;
  Entry* entries[kBlock];
  for (; count > 0; count -= kBlock) {
    const Index size = std::min(kBlock, count);
#pragma clang loop vectorize_width(4) interleave_count(2)
    for (Index i = 0; i < size; ++i) entries[i] = table + (static_cast<Index>(prefix(keys[i])) & mask);
    Entry* const* entry = entries;
    for (Index left = size / kUnrolled; left > 0; --left, entry += kUnrolled, keys += kUnrolled) {
#pragma clang loop unroll(full)
      for (int i = 0; i < kUnrolled; ++i) visit(*entry[i], keys[i]);
    }
    while (entry < entries + size) visit(**entry++, *keys++);
  }
}

// A stable sort by the lowest `bits` bits of the prefix, of which there is at least one.
template <class Key>
[[gnu::noinline]] void countingPass(const Key* keys, Key* target, Index count, Prefix<Key> prefix, int bits) {
  Key* places[1 << kWidestDigit];
  Key** const end = std::fill_n(places, Index{1} << bits, target);
  forEntries(keys, count, prefix, bits, places, [](Key*& place, Key /*key*/) { ++place; });
  Key* next = target;
  for (Key** place = places; place < end; place += 2) {
    next += std::exchange(place[0], next) - target;
    next += std::exchange(place[1], next) - target;
  }
  forEntries(keys, count, prefix, bits, places, [](Key*& place, Key key) { *place++ = key; });
}

// Sorts keys that are less than 2 to the power `bits` above the least, by counting each value and writing it out again.
template <class Key>
[[gnu::noinline]] void tallySort(Key* keys, Index count, Key least, int bits) {
  std::vector<Index> tallies(Index{1} << bits);
  forEntries(keys, count, {least, 0}, bits, tallies.data(), [](Index& tally, Key /*key*/) { ++tally; });
  for (Index value = 0; value < std::ssize(tallies); ++value) {
    if (tallies[value] > 0) keys = std::fill_n(keys, tallies[value], static_cast<Key>(least + value));
  }
}

}  // namespace nd::kernels
