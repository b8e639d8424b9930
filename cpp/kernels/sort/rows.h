// Stable sorts of one row after another. A row is `length` items of the columns, from the item `first` on.
#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "kernels/sort/keys.h"
#include "kernels/sort/radix.h"
#include "runtime/storage.h"

namespace nd::kernels {

// For dtypes that have a single key.
class ValueSorter {
 public:
  ValueSorter(const KeyColumn& column, Index length);
  // Short rows share the cost of the calls that turn items into keys and back.
  Index rowsAtOnce() const { return rowsAtOnce_; }
  // Sorts up to a batch of rows. `wanted` matters only for rows so long that they are sorted one at a time.
  void sort(Index first, Index rows, const WantedRanks& wanted, char* result) const;

 private:
  const KeyColumn& column_;
  Index length_;
  Index rowsAtOnce_;
  Index keySize_;
  Storage scratch_;
  Storage keys_;  // Only for items too small to hold their own keys.
};

class PositionSorter {
 public:
  PositionSorter(const KeyColumns& columns, Index length);
  // Writes the row's positions in the order of their items.
  void sort(Index first, const WantedRanks& wanted, std::int32_t* order);
  // Writes only the first `count` of them.
  void sortLeading(Index first, Index count, std::int32_t* leading);

 private:
  // Places in the order whose items are alike in all columns before this one.
  struct Run {
    Index begin;
    Index count;
    std::size_t column;
  };

  void sortPositions(Index count);
  void sortRun(Run run, std::vector<Run>& ties);
  void collect(std::vector<Run>& ties, const std::vector<Run>& found);
  Index listCandidates(Index count);

  const KeyColumns& columns_;
  Index length_;
  Storage words_;
  Storage scratch_;
  std::vector<std::int32_t> candidates_;
  std::mutex collecting_;

  // Of the row in hand.
  Index first_ = 0;
  WantedRanks wanted_;
  std::int32_t* order_ = nullptr;
};

}  // namespace nd::kernels
