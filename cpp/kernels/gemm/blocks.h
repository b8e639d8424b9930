// The product of one cache-sized block, a tile at a time. A tile's sums stay in registers through the whole depth.
#pragma once

#include <algorithm>

#include "core/item.h"
#include "kernels/gemm/gemm.h"
#include "kernels/gemm/partial_sums.h"
#include "kernels/simd.h"

namespace nd::kernels {

template <class T>
class BlockProduct {
 public:
  static constexpr Index kSize = sizeof(T);
  // Eight accumulators: any more and the engines, with 16 vector registers on x86, spill.
  static constexpr Index kRows = 4;
  static constexpr Index kColumns = 2 * kVectorBytes / kSize;
  // A panel, which is kColumns columns of b, stays in the first-level cache, and a block of a in the second.
  static constexpr Index kMostDepth = 384;
  static constexpr Index kMostRows = 256 / kSize;

  // Copies up to kWidth columns to rows of kWidth items. The last column stands in for any that are missing.
  template <Index kWidth>
  HWY_NOINLINE static void pack(char* packed, const Plane source, Index depth, Index width) {
    constexpr Index kBytes = kWidth * kSize;
    const char* const end = packed + depth * kBytes;
    if (width >= kWidth && source.columnStride == kSize) {
      for (const char* from = source.data; packed != end; packed += kBytes, from += source.rowStride) {
        for (Index at = 0; at < kBytes; at += kVectorBytes) storeVector(packed + at, loadVector<T>(from + at));
      }
      return;
    }
    // Narrow items are quicker to transpose in vectors than to move one by one.
    if (kSize == 4 && width >= kWidth && source.rowStride == kSize) {
      return copyPlane({packed, kBytes, kSize}, source, {depth, kWidth}, kSize);
    }
    for (Index first = 0; first < kWidth; first += 4) {
      const char* columns[4];
      for (Index i = 0; i < 4; ++i) columns[i] = source.data + std::min(first + i, width - 1) * source.columnStride;
      Index offset = 0;
#pragma clang loop vectorize(disable) unroll(disable)
      for (char* target = packed; target != end; target += kBytes, offset += source.rowStride) {
        for (Index i = 0; i < 4; ++i) std::memcpy(target + (first + i) * kSize, columns[i] + offset, kSize);
      }
    }
  }

  // `panels` holds the block's columns of b, packed. If it is null, each panel is packed when its turn comes.
  // An operand that serves only a few tiles is used where it lies, since packing it would cost more than it saves.
  static void run(const Product& block, char* panels) {
    alignas(64) char packedA[kMostRows * kMostDepth * kSize];
    alignas(64) char packedB[kMostDepth * kColumns * kSize];
    const Index depthBytes = block.depth * kSize;
    const bool hasShortRows = block.a.columnStride == kSize && block.a.rowStride > 64 && block.a.rowStride <= 2048;
    if (hasShortRows) prefetchRows(block.a, block.rows, depthBytes);
    const bool packsA = block.columns > 4 * kColumns;
    for (Index row = 0; packsA && row < block.rows; row += kRows) {
      pack<kRows>(packedA + row * depthBytes, turned(shifted(block.a, row, 0)), block.depth, block.rows - row);
    }
    for (Index column = 0; column < block.columns; column += kColumns) {
      Product strip = block.someColumns(column, kColumns);
      if (panels != nullptr) {
        strip.b = {panels + column * depthBytes, kColumns * kSize, kSize};
      } else if (strip.rows > 4 * kRows || strip.columns < kColumns || strip.b.columnStride != kSize) {
        pack<kColumns>(packedB, strip.b, strip.depth, strip.columns);
        strip.b = {packedB, kColumns * kSize, kSize};
      }
      if (packsA) strip.a.data = packedA;
      packsA ? multiplyStrip<true>(strip) : multiplyStrip<false>(strip);
    }
  }

 private:
  using Sums = Vector<T>[kRows][2];

  // Reads a byte of each cache line, since wasm has no prefetch instruction. The processor foresees this walk, but not
  // a tile's along four short rows at once.
  static void prefetchRows(const Plane& plane, Index rows, Index rowBytes) {
    for (Index row = 0; row < rows; ++row) {
      const volatile char* const bytes = plane.data + row * plane.rowStride;
      for (Index at = 0; at < rowBytes; at += 64) static_cast<void>(bytes[at]);
    }
  }

  // The tiles of one panel, from the top down.
  template <bool kIsAPacked>
  HWY_NOINLINE static void multiplyStrip(const Product& strip) {
    const Index neededRows = std::min(strip.rows, strip.columns - strip.firstDiagonal);
    for (Index first = 0; first < neededRows; first += kRows) {
      const char* rows[kRows];
      for (Index i = 0; i < kRows; ++i) {
        rows[i] = strip.a.data + (kIsAPacked ? (first * strip.depth + i) * kSize
                                             : std::min(first + i, strip.rows - 1) * strip.a.rowStride);
      }
      const Index aStep = kIsAPacked ? kRows * kSize : strip.a.columnStride;
      const Index bStep = strip.b.rowStride;
      const char* b = strip.b.data;
      Sums sums;
      for (auto& row : sums) row[0] = row[1] = hn::Zero(Lanes<T>());
#pragma clang loop unroll(disable)
      for (Index left = strip.depth; left > 0; --left, b += bStep) {
        const Vector<T> halves[] = {loadVector<T>(b), loadVector<T>(b + kVectorBytes)};
        for (Index i = 0; i < kRows; ++i) {
          const Vector<T> factor = hn::Set(Lanes<T>(), loadItem<T>(kIsAPacked ? rows[0] + i * kSize : rows[i]));
          for (Index half = 0; half < 2; ++half) sums[i][half] += factor * halves[half];
        }
        for (const char*& row : rows) row += aStep;
      }
      storeTile(strip, first, sums);
    }
  }

  HWY_INLINE static void storeTile(const Product& strip, Index first, Sums& sums) {
    const Plane c = shifted(strip.c, first, 0);
    const Update update = strip.update;
    if (strip.columns < kColumns || strip.rows - first < kRows) {
      char tile[kRows][2][kVectorBytes];
      for (Index i = 0; i < kRows * 2; ++i) storeVector(tile[i / 2][i % 2], sums[i / 2][i % 2]);
      const Plane whole = {reinterpret_cast<char*>(tile), kColumns * kSize, kSize};
      const Extent extent = {std::min(kRows, strip.rows - first), strip.columns};
      if (update != Update::Replace || extent.rows < kRows) return updateItems<T>(c, whole, extent, update);
      // Every tile of a narrow product comes here.
#pragma clang loop vectorize(disable) unroll(disable)
      for (Index column = 0; column < extent.columns; ++column) {
        for (Index i = 0; i < kRows; ++i) {
          std::memcpy(c.data + i * c.rowStride + column * kSize, shifted(whole, i, column).data, kSize);
        }
      }
      return;
    }
    const auto place = [&](Index i) { return c.data + i / 2 * c.rowStride + i % 2 * kVectorBytes; };
    if (update == Update::Add) {
      for (Index i = 0; i < kRows * 2; ++i) sums[i / 2][i % 2] = loadVector<T>(place(i)) + sums[i / 2][i % 2];
    } else if (update == Update::Subtract) {
      for (Index i = 0; i < kRows * 2; ++i) sums[i / 2][i % 2] = loadVector<T>(place(i)) - sums[i / 2][i % 2];
    }
    for (Index i = 0; i < kRows * 2; ++i) storeVector(place(i), sums[i / 2][i % 2]);
  }
};

}  // namespace nd::kernels
