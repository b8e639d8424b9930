#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "runtime/index.h"

namespace nd::kernels {

// The ranks that a partial sort must get right: each gets the item that a full sort would put there, with none greater
// before it and none less after it. By default, all.
struct WantedRanks {
  Index leading = PTRDIFF_MAX;
  std::span<const std::int32_t> others = {};

  static WantedRanks only(std::span<const std::int32_t> ranks) {
    // With more than this, hardly any work could be skipped.
    constexpr std::size_t kMostRanks = 256;
    return ranks.size() > kMostRanks ? WantedRanks() : WantedRanks{0, ranks};
  }
  bool anyIn(Index begin, Index end) const {
    return begin < leading || std::ranges::any_of(others, [=](Index rank) { return begin <= rank && rank < end; });
  }
};

struct RadixOptions {
  int payloadBits = 0;  // The lowest bits of the keys, which ascend already and so need no sorting.
  WantedRanks wanted = {};
  Index firstRank = 0;  // Of the first key, if these are part of a longer row.
};

// Sorts int32 or int64 keys in linear time, on threads if there are many. The scratch space is as long as the keys.
template <class Key>
void radixSort(Key* keys, Key* scratch, Index count, const RadixOptions& options);

// The least and the greatest of at least one key.
template <class Key>
std::pair<Key, Key> keyRange(const Key* keys, Index count);

}  // namespace nd::kernels
