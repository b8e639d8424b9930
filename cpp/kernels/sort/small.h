// Sorts for too few keys to be worth counting.
#pragma once

#include <algorithm>

#include "kernels/simd.h"
#include "runtime/index.h"

namespace nd::kernels {

template <class Key>
constexpr Index kMostToRank = 256 / sizeof(Key);

template <class Key>
void insertionSort(Key* keys, Index count) {
  for (Index i = 1; i < count; ++i) {
    const Key key = keys[i];
    Index place = i;
    for (; place > 0 && key < keys[place - 1]; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
}

// Each key goes to the place given by the number of lesser ones. No branch depends on the keys.
template <class Key>
[[gnu::noinline]] void rankSort(Key* keys, Index count) {
  constexpr Index kLanes = kVectorBytes / sizeof(Key);
  const Lanes<Key> lanes;
  Key given[kMostToRank<Key>];
  Key ranks[kMostToRank<Key>];
  Index equalsPlaced[kMostToRank<Key>];
  for (Index i = 0; i < count; i += 2 * kLanes) {
    for (Index j = i; j < i + 2 * kLanes; ++j) {
      given[j] = keys[std::min(j, count - 1)];
      equalsPlaced[j] = 0;
    }
    const auto left = hn::LoadU(lanes, given + i);
    const auto right = hn::LoadU(lanes, given + i + kLanes);
    auto leftRanks = hn::Zero(lanes);
    auto rightRanks = hn::Zero(lanes);
    for (Index j = 0; j < count; ++j) {
      const auto other = hn::Set(lanes, keys[j]);
      leftRanks = hn::Sub(leftRanks, hn::VecFromMask(lanes, hn::Lt(other, left)));
      rightRanks = hn::Sub(rightRanks, hn::VecFromMask(lanes, hn::Lt(other, right)));
    }
    hn::StoreU(leftRanks, lanes, ranks + i);
    hn::StoreU(rightRanks, lanes, ranks + i + kLanes);
  }
  for (Index i = 0; i < count; ++i) keys[ranks[i] + equalsPlaced[ranks[i]]++] = given[i];
}

}  // namespace nd::kernels
