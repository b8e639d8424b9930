#include "kernels/sort/search.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

constexpr Index kBatch = 128;

// The binary searches of a batch take each step together, so that their cache misses overlap and no branch depends on
// the data.
class Batch {
 public:
  Batch(const SortedItems& items, const KeyColumns& values, Index first, Index count)
      : items_(items), values_(values), first_(first), count_(count) {
    std::iota(consecutive_, consecutive_ + count, 0);
    if (values.size() == 1) readKeys(values[0], first, consecutive_, count, sought_);
  }

  void search(bool afterEquals, std::int32_t* places) {
    const Index count = count_;
    std::fill_n(places, count, 0);
    for (Index left = items_.length; left > 0; left /= 2) {
      const auto step = static_cast<std::int32_t>(left - left / 2);
      for (Index i = 0; i < count; ++i) probes_[i] = places[i] + step - 1;
      readProbes();
      if (afterEquals) {
        for (Index i = 0; i < count; ++i) places[i] += found_[i] <= sought_[i] ? step : 0;
      } else {
        for (Index i = 0; i < count; ++i) places[i] += found_[i] < sought_[i] ? step : 0;
      }
    }
  }

 private:
  // Leaves in `found_` and `sought_` the first pair of keys that differ, if any does.
  void readProbes() {
    if (items_.order != nullptr) {
      for (Index i = 0; i < count_; ++i) probes_[i] = items_.order[probes_[i]];
    }
    if (values_.size() == 1) return readKeys(items_.columns[0], 0, probes_, count_, found_);
    for (Index i = 0; i < count_; ++i) {
      for (std::size_t column = 0; column < values_.size(); ++column) {
        readKeys(items_.columns[column], 0, probes_ + i, 1, found_ + i);
        readKeys(values_[column], first_, consecutive_ + i, 1, sought_ + i);
        if (found_[i] != sought_[i]) break;
      }
    }
  }

  const SortedItems& items_;
  const KeyColumns& values_;
  Index first_;
  Index count_;
  std::int32_t consecutive_[kBatch] = {};
  std::int32_t probes_[kBatch] = {};
  std::int64_t sought_[kBatch] = {};
  std::int64_t found_[kBatch] = {};
};

}  // namespace

void searchSorted(const SortedItems& items, const KeyColumns& values, Index count, bool afterEquals,
                  std::int32_t* places) {
  const int steps = std::bit_width(static_cast<std::size_t>(items.length));
  parallelRanges(count, 4.0 * steps, [&](Index begin, Index end) {
    for (Index first = begin; first < end; first += kBatch)
      Batch(items, values, first, std::min(kBatch, end - first)).search(afterEquals, places + first);
  });
}

}  // namespace nd::kernels
