// The general matrix product: both operands are packed into panels that a register-sized microkernel streams through.
#pragma once

#include <algorithm>

#include "core/item.h"
#include "kernels/gemm/gemm.h"
#include "kernels/simd.h"
#include "runtime/storage.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {

template <class T>
class PackedProduct {
 public:
  static void run(const Product& product) {
    const Index depthStep = evenStep(product.depth, kMostDepth, 1);
    const Index columnStep = evenStep(product.columns, kMostColumns, kColumns);
    const Storage packedB = Storage::allocate(depthStep * columnStep * kSize);
    for (Index column = 0; column < product.columns; column += columnStep) {
      for (Index level = 0; level < product.depth; level += depthStep) {
        const Product slab = {
            .a = shifted(product.a, 0, level),
            .b = shifted(product.b, level, column),
            .c = shifted(product.c, 0, column),
            .rows = product.rows,
            .columns = std::min(columnStep, product.columns - column),
            .depth = std::min(depthStep, product.depth - level),
            .accumulates = product.accumulates || level > 0,
        };
        multiplySlab(slab, packedB.data());
      }
    }
  }

 private:
  static constexpr Index kSize = sizeof(T);
  // Eight accumulators: any more and the engines, with 16 vector registers on x86, spill.
  static constexpr Index kRows = 4;
  static constexpr Index kColumns = 2 * kVectorBytes / kSize;
  // A panel of b stays in the first-level cache, and a block of a in the second.
  static constexpr Index kMostDepth = 384;
  static constexpr Index kBlockRows = 256 / kSize;
  static constexpr Index kMostColumns = 8192 / kSize;

  // The step, a multiple of `unit`, that covers a length in equal parts of at most `most`.
  static Index evenStep(Index length, Index most, Index unit) {
    return divideRoundingUp(divideRoundingUp(length, divideRoundingUp(length, most)), unit) * unit;
  }

  static Plane shifted(const Plane& plane, Index row, Index column) {
    return {plane.data + row * plane.rowStride + column * plane.columnStride, plane.rowStride, plane.columnStride};
  }

  // Copies `width` columns to rows of kWidth items, padded with zeros.
  template <Index kWidth>
  static void pack(char* panel, const Plane& source, Index depth, Index width) {
    if (width == kWidth && source.columnStride == kSize) {
      for (Index level = 0; level < depth; ++level) {
        std::memcpy(panel + level * kWidth * kSize, source.data + level * source.rowStride, kWidth * kSize);
      }
      return;
    }
    T zero = 0;
    if (width < kWidth)
      copyPlane({panel, 0, kSize}, {reinterpret_cast<char*>(&zero), 0, 0}, {1, depth * kWidth}, kSize);
    copyPlane({panel, kWidth * kSize, kSize}, source, {depth, width}, kSize);
  }

  static void multiplySlab(const Product& slab, char* packedB) {
    const Index panels = divideRoundingUp(slab.columns, kColumns);
    const Index panelBytes = slab.depth * kColumns * kSize;
    parallelRanges(panels, static_cast<double>(panelBytes) / 4, [&](Index begin, Index end) {
      for (Index panel = begin; panel < end; ++panel) {
        pack<kColumns>(packedB + panel * panelBytes, shifted(slab.b, 0, panel * kColumns), slab.depth,
                       std::min(kColumns, slab.columns - panel * kColumns));
      }
    });

    // With few blocks of rows, the columns are split too, so that every thread finds work.
    const Index blocks = divideRoundingUp(slab.rows, kBlockRows);
    const Index panelStep = std::max<Index>(16, divideRoundingUp(panels, divideRoundingUp(32, blocks)));
    const Index parts = divideRoundingUp(panels, panelStep);
    const double work = static_cast<double>(std::min(slab.rows, kBlockRows) * std::min(panels, panelStep)) *
                        static_cast<double>(panelBytes) / 32;
    parallelRanges(blocks * parts, work, [&](Index begin, Index end) {
      for (Index task = begin; task < end; ++task) {
        const Index firstPanel = task % parts * panelStep;
        multiplyBlock(slab, packedB, task / parts * kBlockRows, firstPanel, std::min(panels, firstPanel + panelStep));
      }
    });
  }

  static void multiplyBlock(const Product& slab, const char* packedB, Index firstRow, Index firstPanel,
                            Index endPanel) {
    alignas(64) char packedA[kBlockRows * kMostDepth * kSize];
    const Index rows = std::min(kBlockRows, slab.rows - firstRow);
    for (Index row = 0; row < rows; row += kRows) {
      const Plane turned = {shifted(slab.a, firstRow + row, 0).data, slab.a.columnStride, slab.a.rowStride};
      pack<kRows>(packedA + row * slab.depth * kSize, turned, slab.depth, std::min(kRows, rows - row));
    }
    for (Index column = firstPanel * kColumns; column < endPanel * kColumns; column += kColumns) {
      for (Index row = 0; row < rows; row += kRows) {
        multiplyTile(packedA + row * slab.depth * kSize, packedB + column * slab.depth * kSize, slab,
                     shifted(slab.c, firstRow + row, column),
                     {std::min(kRows, rows - row), std::min(kColumns, slab.columns - column)});
      }
    }
  }

  static void multiplyTile(const char* a, const char* b, const Product& slab, const Plane& c, Extent extent) {
    if (extent.count() == kRows * kColumns)
      return microkernel4x2Vectors(a, b, slab.depth, c.data, c.rowStride, slab.accumulates);
    T whole[kRows * kColumns] = {};
    const Plane edge = {reinterpret_cast<char*>(whole), kColumns * kSize, kSize};
    if (slab.accumulates) copyPlane(edge, c, extent, kSize);
    microkernel4x2Vectors(a, b, slab.depth, edge.data, edge.rowStride, slab.accumulates);
    copyPlane(c, edge, extent, kSize);
  }

  HWY_NOINLINE static void microkernel4x2Vectors(const char* a, const char* b, Index depth, char* c, Index rowStride,
                                                 bool accumulates) {
    const Lanes<T> lanes;
    Vector<T> sums[kRows][2];
    for (auto& row : sums) row[0] = row[1] = hn::Zero(lanes);
#pragma clang loop unroll(disable)
    for (const char* end = a + depth * kRows * kSize; a != end; a += kRows * kSize, b += 2 * kVectorBytes) {
      const Vector<T> left = loadVector<T>(b);
      const Vector<T> right = loadVector<T>(b + kVectorBytes);
      for (Index row = 0; row < kRows; ++row) {
        const Vector<T> factor = hn::Set(lanes, loadItem<T>(a + row * kSize));
        sums[row][0] = hn::Add(sums[row][0], hn::Mul(factor, left));
        sums[row][1] = hn::Add(sums[row][1], hn::Mul(factor, right));
      }
    }
    for (Index row = 0; row < kRows; ++row) {
      for (Index half = 0; half < 2; ++half) {
        char* target = c + row * rowStride + half * kVectorBytes;
        storeVector(target, accumulates ? hn::Add(loadVector<T>(target), sums[row][half]) : sums[row][half]);
      }
    }
  }
};

}  // namespace nd::kernels
