#include "kernels/sort/rows.h"

#include <array>
#include <atomic>
#include <bit>
#include <numeric>

#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

Storage allocate(Index count, Index itemsize) { return Storage::allocate(checkedCount({count}, itemsize) * itemsize); }

template <class T>
T* itemsOf(const Storage& storage) {
  return reinterpret_cast<T*>(storage.data());
}

}  // namespace

ValueSorter::ValueSorter(const KeyColumn& column, Index length)
    : column_(column),
      length_(length),
      rowsAtOnce_(divideRoundingUp(1024, length)),
      keySize_(std::max<Index>(column.size, 4)),
      scratch_(allocate(length, keySize_)) {
  if (column.size < keySize_) keys_ = allocate(rowsAtOnce_ * length, keySize_);
}

void ValueSorter::sort(Index first, Index rows, const WantedRanks& wanted, char* result) const {
  char* keys = column_.size < keySize_ ? keys_.data() : result;
  const Index count = rows * length_;
  std::atomic<bool> lostSigns = false;
  parallelRanges(count, 1, [&](Index begin, Index end) {
    if (encodeKeys(column_, first + begin, end - begin, keys + begin * keySize_)) lostSigns = true;
  });
  const RadixOptions options = {.wanted = wanted};
  for (Index at = 0; at < count; at += length_) {
    if (keySize_ == 8) {
      radixSort(reinterpret_cast<std::int64_t*>(keys) + at, itemsOf<std::int64_t>(scratch_), length_, options);
    } else {
      radixSort(reinterpret_cast<std::int32_t*>(keys) + at, itemsOf<std::int32_t>(scratch_), length_, options);
    }
  }
  parallelRanges(count, 1, [&](Index begin, Index end) {
    decodeKeys(column_, keys + begin * keySize_, end - begin, result + begin * column_.size);
  });
  // Sorting keeps the number of zeros in each row, so their signs can be restored for all the rows in one pass.
  if (lostSigns) restoreZeros(column_, first, count, result);
}

PositionSorter::PositionSorter(const KeyColumns& columns, Index length)
    : columns_(columns), length_(length), words_(allocate(length, 8)), scratch_(allocate(length, 8)) {}

void PositionSorter::sort(Index first, const WantedRanks& wanted, std::int32_t* order) {
  first_ = first;
  wanted_ = wanted;
  order_ = order;
  parallelRanges(length_, 0.5, [=](Index begin, Index end) { std::iota(order + begin, order + end, begin); });
  sortPositions(length_);
}

void PositionSorter::sortLeading(Index first, Index count, std::int32_t* leading) {
  first_ = first;
  wanted_ = {.leading = count};
  const Index candidates = listCandidates(count);
  order_ = candidates_.data();
  sortPositions(candidates);
  std::copy_n(order_, count, leading);
}

// Each of the `count` least items lies in one of the `count` groups with the least minimum, or in one tied with them.
Index PositionSorter::listCandidates(Index count) {
  constexpr Index kLongestGroup = 64;
  const Index groupLength = std::min(length_ / count / 4, kLongestGroup);
  if (groupLength < 4 || columns_.size() != 1) {
    candidates_.resize(length_);
    std::iota(candidates_.begin(), candidates_.end(), 0);
    return length_;
  }
  using Group = std::array<std::int64_t, kLongestGroup>;
  std::array<std::int32_t, kLongestGroup> consecutive;
  std::iota(consecutive.begin(), consecutive.end(), 0);
  const auto readGroup = [&](Index group, Group& keys) {
    const Index size = std::min(groupLength, length_ - group * groupLength);
    readKeys(columns_[0], first_ + group * groupLength, consecutive.data(), size, keys.data());
    return size;
  };
  const Index groups = divideRoundingUp(length_, groupLength);
  auto* minima = itemsOf<std::int64_t>(words_);
  std::int64_t* sorted = minima + groups;
  parallelRanges(groups, 4.0 * static_cast<double>(groupLength), [&](Index begin, Index end) {
    Group keys;
    for (Index i = begin; i < end; ++i) sorted[i] = minima[i] = keyRange(keys.data(), readGroup(i, keys)).first;
  });
  radixSort(sorted, itemsOf<std::int64_t>(scratch_), groups, {.wanted = wanted_});
  const std::int64_t bound = sorted[count - 1];
  candidates_.clear();
  for (Index group = 0; group < groups; ++group) {
    if (minima[group] > bound) continue;
    Group keys;
    const Index size = readGroup(group, keys);
    for (Index i = 0; i < size; ++i) {
      if (keys[i] <= bound) candidates_.push_back(static_cast<std::int32_t>(group * groupLength + i));
    }
  }
  return std::ssize(candidates_);
}

void PositionSorter::sortPositions(Index count) {
  std::vector<Run> ties;
  sortRun({0, count, 0}, ties);
  while (!ties.empty()) {
    const std::vector<Run> runs = std::exchange(ties, {});
    double work = 0;
    for (const Run& run : runs) work += 16.0 * static_cast<double>(run.count);
    parallelRanges(std::ssize(runs), work / static_cast<double>(runs.size()), [&](Index begin, Index end) {
      std::vector<Run> found;
      for (Index i = begin; i < end; ++i) sortRun(runs[i], found);
      collect(ties, found);
    });
  }
}

void PositionSorter::collect(std::vector<Run>& ties, const std::vector<Run>& found) {
  if (found.empty()) return;
  const std::scoped_lock lock(collecting_);
  for (const Run& run : found) ties.push_back(run);
}

// Packs the leading bits of each key and its position into one word, sorts the words, and lists the remaining ties.
void PositionSorter::sortRun(Run run, std::vector<Run>& ties) {
  const Index count = run.count;
  std::int32_t* order = order_ + run.begin;
  std::int64_t* words = itemsOf<std::int64_t>(words_) + run.begin;
  std::pair<std::int64_t, std::int64_t> range;
  for (;; ++run.column) {
    if (run.column == columns_.size()) return;
    parallelRanges(count, 2, [&](Index begin, Index end) {
      readKeys(columns_[run.column], first_, order + begin, end - begin, words + begin);
    });
    range = keyRange(words, count);
    if (range.first != range.second) break;
  }
  const auto least = static_cast<std::uint64_t>(range.first);
  const int positionBits = std::bit_width(static_cast<std::size_t>(length_ - 1));
  const int dropped = std::max(0, std::bit_width(static_cast<std::uint64_t>(range.second) - least) + positionBits - 63);
  parallelRanges(count, 1, [=](Index begin, Index end) {
    for (Index i = begin; i < end; ++i)
      words[i] = static_cast<std::int64_t>((words[i] - least) >> dropped << positionBits) | order[i];
  });
  radixSort(words, itemsOf<std::int64_t>(scratch_) + run.begin, count, {positionBits, wanted_, run.begin});

  const std::size_t next = run.column + (dropped == 0 ? 1 : 0);
  const std::int64_t positionMask = (std::int64_t{1} << positionBits) - 1;
  parallelRanges(count, 2, [=, this, &ties](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) order[i] = static_cast<std::int32_t>(words[i] & positionMask);
    if (next == columns_.size()) return;
    const auto tied = [=](std::int64_t a, std::int64_t b) { return (a ^ b) <= positionMask; };
    // Skips a tie that began before this range, since the range in which it began lists it.
    Index at = begin;
    while (at > 0 && at < end && tied(words[at - 1], words[at])) ++at;
    std::vector<Run> found;
    while ((at = std::adjacent_find(words + at, words + std::min(end + 1, count), tied) - words) < end) {
      const Index start = at;
      while (at < count && tied(words[start], words[at])) ++at;
      if (wanted_.anyIn(run.begin + start, run.begin + at))
        (end - begin == count ? ties : found).push_back({run.begin + start, at - start, next});
      if (at >= end) break;
    }
    collect(ties, found);
  });
}

}  // namespace nd::kernels
