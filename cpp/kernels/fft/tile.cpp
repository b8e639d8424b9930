#include "kernels/fft/tile.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/item.h"
#include "runtime/storage.h"
#include "runtime/thread_pool.h"

namespace nd::kernels::fft {
namespace {

// Where rows are interleaved in memory, a tile takes enough of them to use whole cache lines, a few columns at a time.
constexpr Index kPacksPerChunk = 64;

// Taller tiles read longer runs of memory, as long as they fit the cache and leave enough tiles for the threads.
Index interleavedGroups(Index allGroups, Index bytesPerGroup) {
  constexpr Index kCacheBytes = 1 << 18;
  constexpr Index kEnoughTiles = 16;
  return std::clamp<Index>(std::min(allGroups / kEnoughTiles, kCacheBytes / bytesPerGroup), 4, 16);
}

bool isInterleaved(const Plane& plane) { return std::abs(plane.rowStride) < std::abs(plane.columnStride); }

// The plane with one column for each complex item, which is two columns of the original for pairs of reals.
Plane planeOf(Items items, const Plane& plane) {
  return {plane.data, plane.rowStride, (items == Items::RealPairs ? 2 : 1) * plane.columnStride};
}

template <class T>
using Rows = std::array<char*, kLanes<T>>;

HWY_INLINE Vector<double> gatherReals(const Rows<double>& rows, Index offset) {
  return hn::Dup128VecFromValues(Lanes<double>(), loadItem<double>(rows[0] + offset),
                                 loadItem<double>(rows[1] + offset));
}

HWY_INLINE Vector<float> gatherReals(const Rows<float>& rows, Index offset) {
  const auto item = [&](int lane) { return loadItem<float>(rows[lane] + offset); };
  return hn::Dup128VecFromValues(Lanes<float>(), item(0), item(1), item(2), item(3));
}

HWY_INLINE Pack<double> gather(const Rows<double>& rows, Index offset) {
  const Vector<double> low = loadVector<double>(rows[0] + offset);
  const Vector<double> high = loadVector<double>(rows[1] + offset);
  return {hn::InterleaveLower(low, high), hn::InterleaveUpper(Lanes<double>(), low, high)};
}

HWY_INLINE Pack<float> gather(const Rows<float>& rows, Index offset) {
  const Lanes<float> lanes;
  const Vector<float> low = hn::BitCast(lanes, gatherReals(Rows<double>{rows[0], rows[1]}, offset));
  const Vector<float> high = hn::BitCast(lanes, gatherReals(Rows<double>{rows[2], rows[3]}, offset));
  return {hn::ConcatEven(lanes, high, low), hn::ConcatOdd(lanes, high, low)};
}

template <class T>
HWY_INLINE void scatterReals(const Rows<T>& rows, Index offset, Vector<T> values) {
#pragma clang loop unroll(full)
  for (int lane = 0; lane < kLanes<T>; ++lane) storeItem(rows[lane] + offset, hn::ExtractLane(values, lane));
}

template <class T>
HWY_INLINE void scatter(const Rows<T>& rows, Index offset, Vector<T> re, Vector<T> im) {
  const Vector<T> halves[] = {hn::InterleaveLower(re, im), hn::InterleaveUpper(Lanes<T>(), re, im)};
  for (int half = 0; half < 2; ++half) {
    if constexpr (kLanes<T> == 2) {
      storeVector(rows[half] + offset, halves[half]);
    } else {
      scatterReals<double>({rows[2 * half], rows[2 * half + 1]}, offset, hn::BitCast(Lanes<double>(), halves[half]));
    }
  }
}

// Calls move(packs of a group, its rows, column, byte offset of the column) for all of a tile.
template <class T>
HWY_INLINE void forEachPack(const Tile<T> tile, const Plane plane, Index count, const auto& move) {
  const Index chunk = isInterleaved(plane) && tile.groups() > 1 ? kPacksPerChunk / tile.groups() : count;
  for (Index begin = 0; begin < count; begin += chunk) {
    const Index end = std::min(begin + chunk, count);
    for (Index group = 0; group < tile.groups(); ++group) {
      Rows<T> rows;
      for (Index lane = 0; lane < kLanes<T>; ++lane)
        rows[lane] = plane.data + (tile.firstRow + std::min(group * kLanes<T> + lane, tile.rows - 1)) * plane.rowStride;
      for (Index column = begin; column < end; ++column)
        move(tile.group(group), rows, column, column * plane.columnStride);
    }
  }
}

}  // namespace

template <class T>
void Tile<T>::load(const Plane& from, Index count, Items items) const {
  if (items == Items::Real) {
    return forEachPack(*this, from, count, [](Pack<T>* packs, const Rows<T>& rows, Index column, Index offset) {
      packs[column] = {gatherReals(rows, offset), hn::Zero(Lanes<T>())};
    });
  }
  const Index next = from.columnStride;
  const Plane plane = planeOf(items, from);
  if (items == Items::RealPairs && next != sizeof(T)) {
    return forEachPack(*this, plane, count, [=](Pack<T>* packs, const Rows<T>& rows, Index column, Index offset) {
      packs[column] = {gatherReals(rows, offset), gatherReals(rows, offset + next)};
    });
  }
  const auto first = items == Items::Swapped ? &Pack<T>::im : &Pack<T>::re;
  const auto second = items == Items::Swapped ? &Pack<T>::re : &Pack<T>::im;
  forEachPack(*this, plane, count, [=](Pack<T>* packs, const Rows<T>& rows, Index column, Index offset) {
    const Pack<T> pack = gather(rows, offset);
    packs[column].*first = pack.re;
    packs[column].*second = pack.im;
  });
}

template <class T>
void Tile<T>::store(const Plane& to, std::span<const Index> places, Complex<T> scale, Items items) const {
  const bool swaps = items == Items::Swapped;
  const auto first = swaps ? &Pack<T>::im : &Pack<T>::re;
  const auto second = swaps ? &Pack<T>::re : &Pack<T>::im;
  const Pack<T> scales = inEveryLane(scale);
  const Index next = to.columnStride;
  const Plane plane = planeOf(items, to);
  if (items == Items::RealPairs && next != sizeof(T)) {
    return forEachPack(*this, plane, std::ssize(places),
                       [=](Pack<T>* packs, const Rows<T>& rows, Index column, Index offset) {
                         scatterReals<T>(rows, offset, packs[places[column]].re * scales.re);
                         scatterReals<T>(rows, offset + next, packs[places[column]].im * scales.im);
                       });
  }
  forEachPack(*this, plane, std::ssize(places), [=](Pack<T>* packs, const Rows<T>& rows, Index column, Index offset) {
    const Pack<T>& pack = packs[places[column]];
    scatter<T>(rows, offset, pack.*first * scales.re, pack.*second * scales.im);
  });
}

template <class T>
void Tile<T>::forEach(const Batch& batch, Index room, double workPerRow, FunctionRef<void(const Tile&)> visit) {
  const Index groupBytes = room * Index{sizeof(Pack<T>)};
  const Index groups =
      isInterleaved(batch.from) || isInterleaved(batch.to) ? interleavedGroups(batch.rows / kLanes<T>, groupBytes) : 1;
  const Index height = groups * kLanes<T>;
  parallelRanges(divideRoundingUp(batch.rows, height), workPerRow * height, [&](Index begin, Index end) {
    const Storage buffer = Storage::allocate(groups * groupBytes);
    for (Index row = begin * height; row < end * height; row += height)
      visit({row, std::min(height, batch.rows - row), reinterpret_cast<Pack<T>*>(buffer.data()), room});
  });
}

template struct Tile<float>;
template struct Tile<double>;

}  // namespace nd::kernels::fft
