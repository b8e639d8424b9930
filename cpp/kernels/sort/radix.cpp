// Many keys are first dealt into buckets that fit the cache. Counting passes then sort each bucket by as many of its
// leading bits as tell most keys apart, and the few groups that are still out of order are sorted in the same way.
#include "kernels/sort/radix.h"

#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <vector>

#include "kernels/simd.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

constexpr Index kFewestToDeal = Index{1} << 16;
constexpr Index kMostBuckets = 256;
constexpr Index kMostChunks = 64;
constexpr int kWidestDigit = 11;
template <class Key>
constexpr Index kMostToRank = 256 / sizeof(Key);

// Bits to sort by beyond those that would tell evenly spread keys apart. Floats crowd into a few exponents, but within
// a bucket they are spread well.
constexpr int kSpareBitsInRow = 10;
constexpr int kSpareBitsInBucket = 4;

int bitWidth(auto value) { return std::bit_width(static_cast<std::make_unsigned_t<decltype(value)>>(value)); }

// The bits of a key's distance from the least key, from `shift` upwards.
template <class Key>
struct Prefix {
  using Distance = std::make_unsigned_t<Key>;
  Distance operator()(Key key) const { return (static_cast<Distance>(key) - static_cast<Distance>(least)) >> shift; }
  Key least;
  int shift;
};

// Equal parts of a row, one for each task.
struct Chunks {
  explicit Chunks(Index total)
      : total(total), count(std::clamp<Index>(2 * total / kTaskWork, 1, kMostChunks)), length(total / count) {}
  Index begin(Index chunk) const { return chunk * length; }
  Index size(Index chunk) const { return chunk + 1 == count ? total - begin(chunk) : length; }
  Index total;
  Index count;
  Index length;
};

template <class Key>
[[gnu::noinline]] std::pair<Key, Key> rangeOnOneThread(const Key* keys, Index count) {
  Key least = keys[0];
  Key greatest = keys[0];
  for (Index i = 0; i < count; ++i) {
    least = std::min(least, keys[i]);
    greatest = std::max(greatest, keys[i]);
  }
  return {least, greatest};
}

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

template <class Key, class BinOf>
void countBins(const Key* keys, Index count, Index* counts, BinOf binOf) {
#pragma clang loop unroll_count(4)
  for (Index i = 0; i < count; ++i) ++counts[binOf(keys[i])];
}

template <class Key, class BinOf>
void moveToBins(const Key* keys, Index count, Index* places, Key* target, BinOf binOf) {
#pragma clang loop unroll_count(4)
  for (Index i = 0; i < count; ++i) {
    const Key key = keys[i];
    target[places[binOf(key)]++] = key;
  }
}

// A stable sort by the lowest `bits` bits of the prefix.
template <class Key>
[[gnu::noinline]] void countingPass(const Key* keys, Key* target, Index count, Prefix<Key> prefix, int bits) {
  Index places[1 << kWidestDigit];
  const Index bins = Index{1} << bits;
  const auto digitOf = [=](Key key) { return static_cast<Index>(prefix(key)) & (bins - 1); };
  std::fill_n(places, bins, 0);
  countBins(keys, count, places, digitOf);
  Index total = 0;
#pragma clang loop unroll_count(4)
  for (Index bin = 0; bin < bins; ++bin) total += std::exchange(places[bin], total);
  moveToBins(keys, count, places, target, digitOf);
}

// For each value of the prefix, a bucket, chosen from a sample so that the buckets come out about equally full.
template <class Key>
std::vector<std::uint8_t> planBuckets(const Key* keys, Index count, Prefix<Key> cellOf, Index cells, Index buckets) {
  constexpr Index kSamplesPerBucket = 16;
  const Index samples = buckets * kSamplesPerBucket;
  const Index step = count / samples;
  std::vector<std::uint16_t> hits(cells);
  // The place within each step varies, so that periodic data cannot hide from the sample.
  for (Index i = 0; i < samples; ++i) ++hits[cellOf(keys[i * step + i * 7919 % step])];
  std::vector<std::uint8_t> bucketOfCell(cells);
  std::size_t before = 0;
  for (Index cell = 0; cell < cells; ++cell) {
    bucketOfCell[cell] = std::min<std::size_t>((before + hits[cell] / 2) / kSamplesPerBucket, buckets - 1);
    before += hits[cell];
  }
  return bucketOfCell;
}

template <class Key>
class Sorter {
 public:
  Sorter(Key* keys, Key* scratch, const RadixOptions& options) : keys_(keys), scratch_(scratch), options_(options) {}

  void sort(Index first, Index count, int spareBits) const {
    Key* keys = keys_ + first;
    if (count <= 4) return insertionSort(keys, count);
    if (count <= kMostToRank<Key>) return rankSort(keys, count);
    if (std::is_sorted(keys, keys + count)) return;
    const auto [least, greatest] = keyRange(keys, count);
    const Prefix<Key> whole = {static_cast<Key>(least >> options_.payloadBits << options_.payloadBits),
                               options_.payloadBits};
    const int bits = bitWidth(whole(greatest));
    if (count >= kFewestToDeal) return deal(first, count, whole, bits);
    const Prefix<Key> sorted = sortByLeadingBits(first, count, whole, bits, bitWidth(count) + spareBits);
    if (sorted.shift > whole.shift) sortGroups(first, first + count, sorted);
  }

 private:
  // Returns the prefix by which the keys are then in order.
  Prefix<Key> sortByLeadingBits(Index first, Index count, Prefix<Key> whole, int bits, int enough) const {
    const int widest = std::min(bitWidth(count), kWidestDigit);
    const int passes = static_cast<int>(divideRoundingUp(std::min(bits, enough), widest));
    const int digit = static_cast<int>(divideRoundingUp(bits <= passes * widest ? bits : enough, passes));
    const int shift = whole.shift + std::max(0, bits - passes * digit);
    Key* source = keys_ + first;
    Key* target = scratch_ + first;
    for (int pass = 0; pass < passes; ++pass) {
      countingPass(source, target, count, {whole.least, shift + pass * digit}, digit);
      std::swap(source, target);
    }
    if (passes % 2 == 1) std::memcpy(target, source, count * sizeof(Key));
    return {whole.least, shift};
  }

  // Sorts those groups with a common prefix that are out of order.
  void sortGroups(Index first, Index last, Prefix<Key> prefix) const {
    const Key* keys = keys_;
    for (Index end = first; (end = std::is_sorted_until(keys + end, keys + last) - keys) < last;) {
      const auto shared = prefix(keys[end]);
      Index begin = end - 1;
      while (begin > first && prefix(keys[begin - 1]) == shared) --begin;
      while (end < last && prefix(keys[end]) == shared) ++end;
      sort(begin, end - begin, kSpareBitsInBucket);
    }
  }

  [[gnu::noinline]] void deal(Index first, Index count, Prefix<Key> whole, int bits) const {
    const Key* keys = keys_ + first;
    const int cellBits = std::min({bits, bitWidth(count) - 3, 16});
    const Prefix<Key> cellOf = {whole.least, whole.shift + bits - cellBits};
    const Index buckets = std::min(kMostBuckets, count / 2048);
    const std::vector<std::uint8_t> plan = planBuckets(keys, count, cellOf, Index{1} << cellBits, buckets);
    const auto bucketOf = [cellOf, table = plan.data()](Key key) { return table[cellOf(key)]; };

    const Chunks chunks(count);
    std::vector<std::array<Index, kMostBuckets>> places(chunks.count);
    parallelFor(chunks.count, [&](Index chunk) {
      countBins(keys + chunks.begin(chunk), chunks.size(chunk), places[chunk].data(), bucketOf);
    });
    std::array<Index, kMostBuckets + 1> starts;
    Index total = starts[0] = first;
    for (Index bucket = 0; bucket < buckets; ++bucket) {
      for (auto& ofChunk : places) total += std::exchange(ofChunk[bucket], total);
      starts[bucket + 1] = total;
    }
    parallelFor(chunks.count, [&](Index chunk) {
      moveToBins(keys + chunks.begin(chunk), chunks.size(chunk), places[chunk].data(), scratch_, bucketOf);
    });

    // A bucket with much of the work waits until it can have all the threads.
    const auto sizeOf = [&](Index bucket) { return starts[bucket + 1] - starts[bucket]; };
    const auto isHuge = [&](Index bucket) { return sizeOf(bucket) >= std::max(kFewestToDeal, count / 8); };
    parallelFor(buckets, [&](Index bucket) {
      std::memcpy(keys_ + starts[bucket], scratch_ + starts[bucket], sizeOf(bucket) * sizeof(Key));
      if (!isHuge(bucket)) sortIfWanted(starts[bucket], sizeOf(bucket));
    });
    for (Index bucket = 0; bucket < buckets; ++bucket) {
      if (isHuge(bucket)) sortIfWanted(starts[bucket], sizeOf(bucket));
    }
  }

  void sortIfWanted(Index first, Index count) const {
    const Index rank = options_.firstRank + first;
    if (options_.wanted.anyIn(rank, rank + count)) sort(first, count, kSpareBitsInBucket);
  }

  Key* keys_;
  Key* scratch_;
  const RadixOptions& options_;
};

}  // namespace

template <class Key>
std::pair<Key, Key> keyRange(const Key* keys, Index count) {
  if (count < kFewestToDeal) return rangeOnOneThread(keys, count);
  const Chunks chunks(count);
  Key ends[2 * kMostChunks];
  parallelFor(chunks.count, [&](Index chunk) {
    std::tie(ends[2 * chunk], ends[2 * chunk + 1]) = rangeOnOneThread(keys + chunks.begin(chunk), chunks.size(chunk));
  });
  return rangeOnOneThread(ends, 2 * chunks.count);
}

template <class Key>
void radixSort(Key* keys, Key* scratch, Index count, const RadixOptions& options) {
  Sorter<Key>(keys, scratch, options).sort(0, count, kSpareBitsInRow);
}

template std::pair<std::int64_t, std::int64_t> keyRange(const std::int64_t*, Index);
template void radixSort(std::int32_t*, std::int32_t*, Index, const RadixOptions&);
template void radixSort(std::int64_t*, std::int64_t*, Index, const RadixOptions&);

}  // namespace nd::kernels
