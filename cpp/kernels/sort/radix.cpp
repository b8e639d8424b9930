// Many keys are first dealt into buckets that fit the cache. Counting passes then sort each bucket by as many of its
// leading bits as tell most keys apart, and the few groups that are still out of order are sorted in the same way.
#include "kernels/sort/radix.h"

#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "kernels/sort/counting.h"
#include "kernels/sort/small.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

constexpr Index kFewestToDeal = Index{1} << 16;
constexpr Index kMostBuckets = 256;
constexpr Index kMostChunks = 64;
constexpr int kWidestCell = 16;

// Bits to sort by beyond those that would tell evenly spread keys apart. Floats crowd into a few exponents, but within
// a bucket they are spread well.
constexpr int kSpareBitsInRow = 10;
constexpr int kSpareBitsInBucket = 4;

int bitWidth(auto value) { return std::bit_width(static_cast<std::make_unsigned_t<decltype(value)>>(value)); }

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
#pragma clang loop interleave_count(4)
  for (Index i = 0; i < count; ++i) {
    least = std::min(least, keys[i]);
    greatest = std::max(greatest, keys[i]);
  }
  return {least, greatest};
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
    if (whole.shift == 0 && count >= kFewestToDeal && bits <= kWidestCell) return tallySort(keys, count, least, bits);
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

  // The keys are in order by their prefix. This sorts each group with one prefix that is still out of order.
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
    const int cellBits = std::min({bits, bitWidth(count) - 3, kWidestCell});
    const Prefix<Key> cellOf = {whole.least, whole.shift + bits - cellBits};
    const Index buckets = std::min(kMostBuckets, count / 2048);
    const std::vector<std::uint8_t> plan = planBuckets(keys, count, cellOf, Index{1} << cellBits, buckets);

    const Chunks chunks(count);
    std::vector<std::array<Key*, kMostBuckets>> places(chunks.count);
    const auto forEachKey = [&](auto visit) {
      parallelFor(chunks.count, [&](Index chunk) {
        forEntries(keys + chunks.begin(chunk), chunks.size(chunk), cellOf, cellBits, plan.data(),
                   [visit, own = places[chunk].data()](std::uint8_t bucket, Key key) { visit(own[bucket], key); });
      });
    };
    for (auto& ofChunk : places) ofChunk.fill(scratch_);
    forEachKey([](Key*& place, Key /*key*/) { ++place; });
    std::array<Index, kMostBuckets + 1> starts;
    Index total = starts[0] = first;
    for (Index bucket = 0; bucket < buckets; ++bucket) {
      for (auto& ofChunk : places) total += std::exchange(ofChunk[bucket], scratch_ + total) - scratch_;
      starts[bucket + 1] = total;
    }
    forEachKey([](Key*& place, Key key) { *place++ = key; });

    // Huge buckets are left for afterwards, so that each can use all the threads.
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
