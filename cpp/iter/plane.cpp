#include "iter/plane.h"

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

namespace nd {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::Full128<std::uint8_t>;

hn::Vec<Bytes> load(const char* address) { return hn::LoadU(Bytes(), reinterpret_cast<const std::uint8_t*>(address)); }
void store(char* address, hn::Vec<Bytes> bytes) {
  hn::StoreU(bytes, Bytes(), reinterpret_cast<std::uint8_t*>(address));
}

// In wasm, memcpy of a variable size is a call out of the module, and slow on shared memory.
void copyBytes(char* target, const char* source, Index size) {
  if (size < 16) {
#pragma clang loop vectorize(disable) unroll(disable)
    for (Index i = 0; i < size; ++i) target[i] = source[i];
    return;
  }
  for (Index i = 0; i < size - 16; i += 16) store(target + i, load(source + i));
  store(target + size - 16, load(source + size - 16));
}

// Gives how many items it copied. One store for each vector also lets the load that follows take it in one piece.
template <class Lane>
Index gatherVectors(char* target, const char* source, Index sourceStride, Index count) {
  constexpr Index kLanes = 16 / sizeof(Lane);
  Index done = 0;
  for (; done + kLanes <= count; done += kLanes) {
    auto items = hn::Zero(hn::Full128<Lane>());
#pragma clang loop unroll(full)
    for (Index lane = 0; lane < kLanes; ++lane, source += sourceStride) {
      Lane item;
      std::memcpy(&item, source, sizeof(Lane));
      items = hn::InsertLane(items, lane, item);
    }
    store(target + done * sizeof(Lane), hn::BitCast(Bytes(), items));
  }
  return done;
}

template <Index kSize>
void copyRun(char* target, Index targetStride, const char* source, Index sourceStride, Index count) {
  if (sourceStride == 0 && targetStride == kSize && count * kSize >= 16) {
    char pattern[16];
    for (Index i = 0; i < 16; i += kSize) std::memcpy(pattern + i, source, kSize);
    const auto repeated = load(pattern);
    for (Index i = 0; i < count * kSize - 16; i += 16) store(target + i, repeated);
    return store(target + count * kSize - 16, repeated);
  }
  Index i = 0;
  if constexpr (kSize < 16) {
    if (targetStride == kSize) i = gatherVectors<hwy::UnsignedFromSize<kSize>>(target, source, sourceStride, count);
  }
  for (; i < count; ++i) std::memcpy(target + i * targetStride, source + i * sourceStride, kSize);
}

// Turns one square of 16 bytes a side over in registers.
template <class Lane>
void transposeSquare(char* target, Index targetStride, const char* source, Index sourceStride) {
  constexpr Index kSide = 16 / sizeof(Lane);
  const hn::Full128<Lane> lanes;
  hn::Vec<decltype(lanes)> lines[kSide];
  for (Index i = 0; i < kSide; ++i) lines[i] = hn::BitCast(lanes, load(source + i * sourceStride));
#pragma clang loop unroll(full)
  for (Index width = 1; width < kSide; width *= 2) {
    hn::Vec<decltype(lanes)> mixed[kSide];
    for (Index i = 0; i < kSide / 2; ++i) {
      mixed[2 * i] = hn::InterleaveLower(lanes, lines[i], lines[i + kSide / 2]);
      mixed[2 * i + 1] = hn::InterleaveUpper(lanes, lines[i], lines[i + kSide / 2]);
    }
    for (Index i = 0; i < kSide; ++i) lines[i] = mixed[i];
  }
  for (Index i = 0; i < kSide; ++i) store(target + i * targetStride, hn::BitCast(Bytes(), lines[i]));
}

// For a source that is contiguous down its columns. The last square of a row or column overlaps the one before.
template <class Lane>
bool copyTransposed(const Plane& target, const Plane& source, Extent extent) {
  constexpr Index kSize = sizeof(Lane);
  constexpr Index kSide = 16 / kSize;
  if (target.columnStride != kSize || source.rowStride != kSize) return false;
  if (extent.rows < kSide || extent.columns < kSide) return false;
  for (Index nextRow = 0; nextRow < extent.rows; nextRow += kSide) {
    const Index row = HWY_MIN(nextRow, extent.rows - kSide);
    for (Index nextColumn = 0; nextColumn < extent.columns; nextColumn += kSide) {
      const Index column = HWY_MIN(nextColumn, extent.columns - kSide);
      transposeSquare<Lane>(target.data + row * target.rowStride + column * kSize, target.rowStride,
                            source.data + row * kSize + column * source.columnStride, source.columnStride);
    }
  }
  return true;
}

template <Index kSize>
void copyItems(const Plane& target, const Plane& source, Extent extent) {
  if constexpr (kSize < 16) {
    if (copyTransposed<hwy::UnsignedFromSize<kSize>>(target, source, extent)) return;
  }
  constexpr Index kShortRow = 8;
  const bool byColumn = extent.columns < kShortRow && extent.rows > extent.columns;
  const auto turn = [&](const Plane& plane) {
    return byColumn ? Plane{plane.data, plane.columnStride, plane.rowStride} : plane;
  };
  const Plane to = turn(target);
  const Plane from = turn(source);
  if (byColumn) extent = {extent.columns, extent.rows};
  for (Index row = 0; row < extent.rows; ++row) {
    copyRun<kSize>(to.data + row * to.rowStride, to.columnStride, from.data + row * from.rowStride, from.columnStride,
                   extent.columns);
  }
}

}  // namespace

void copyPlane(const Plane& target, const Plane& source, Extent extent, Index itemsize) {
  if (target.columnStride == itemsize && source.columnStride == itemsize && extent.columns * itemsize >= 16) {
    for (Index row = 0; row < extent.rows; ++row) {
      copyBytes(target.data + row * target.rowStride, source.data + row * source.rowStride, extent.columns * itemsize);
    }
    return;
  }
  switch (itemsize) {
    case 1:
      return copyItems<1>(target, source, extent);
    case 2:
      return copyItems<2>(target, source, extent);
    case 4:
      return copyItems<4>(target, source, extent);
    case 8:
      return copyItems<8>(target, source, extent);
    case 16:
      return copyItems<16>(target, source, extent);
    default:
      for (Index row = 0; row < extent.rows; ++row) {
        for (Index column = 0; column < extent.columns; ++column) {
          copyBytes(target.data + row * target.rowStride + column * target.columnStride,
                    source.data + row * source.rowStride + column * source.columnStride, itemsize);
        }
      }
  }
}

}  // namespace nd
