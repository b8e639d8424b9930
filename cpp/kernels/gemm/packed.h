// The general matrix product: it is cut into blocks that fit the caches, and the threads share those.
#pragma once

#include <algorithm>

#include "kernels/gemm/blocks.h"
#include "kernels/gemm/partial_sums.h"
#include "runtime/storage.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {

template <class T>
class PackedProduct {
 public:
  static void run(const Product& product) {
    const Index area = product.rows * product.columns;
    if (area > kLargestCopiedArea || product.depth < 4 * kLeastPartDepth) return runBySlabs(product);
    PartialSums<T> sums(product, std::min<Index>(16, product.depth / kLeastPartDepth));
    parallelRanges(sums.count(), workOf(sums.part(0)), [&](Index begin, Index end) {
      for (Index part = begin; part < end; ++part) runBySlabs(sums.part(part));
    });
    sums.finish();
  }

 private:
  using Block = BlockProduct<T>;
  static constexpr Index kSize = sizeof(T);
  static constexpr Index kColumns = Block::kColumns;
  static constexpr Index kMostColumns = 8192 / kSize;
  // The threads share the depth of a product that is this small and several times this deep.
  static constexpr Index kLargestCopiedArea = 128 * 128;
  static constexpr Index kLeastPartDepth = 256;

  // The step, a multiple of `unit`, that covers a length in equal parts of at most `most`.
  static Index evenStep(Index length, Index most, Index unit) {
    return divideRoundingUp(divideRoundingUp(length, divideRoundingUp(length, most)), unit) * unit;
  }

  static double workOf(const Product& product) {
    return static_cast<double>(divideRoundingUp(product.rows, Block::kRows) *
                               divideRoundingUp(product.columns, kColumns)) *
           (static_cast<double>(product.depth) + 4) * 4;
  }

  // A slab is as much of b as is packed at a time.
  static void runBySlabs(const Product& product) {
    const Index depthStep = evenStep(product.depth, Block::kMostDepth, 1);
    const Index columnStep = evenStep(product.columns, kMostColumns, kColumns);
    // With one block of rows, no panel is used twice.
    const bool keepsPanels = product.rows > Block::kMostRows;
    const Storage panels = keepsPanels ? Storage::allocate(depthStep * columnStep * kSize) : Storage();
    for (Index column = 0; column < product.columns; column += columnStep) {
      for (Index level = 0; level < product.depth; level += depthStep) {
        multiplySlab(product.someColumns(column, columnStep).someLevels(level, depthStep),
                     keepsPanels ? panels.data() : nullptr);
      }
    }
  }

  static void multiplySlab(const Product& slab, char* panels) {
    const Index panelCount = divideRoundingUp(slab.columns, kColumns);
    const Index depthBytes = slab.depth * kSize;
    parallelRanges(panels != nullptr ? panelCount : 0, static_cast<double>(depthBytes * kColumns) / 4,
                   [&](Index begin, Index end) {
                     for (Index column = begin * kColumns; column < end * kColumns; column += kColumns) {
                       Block::template pack<kColumns>(panels + column * depthBytes, shifted(slab.b, 0, column),
                                                      slab.depth, slab.columns - column);
                     }
                   });

    // A short product is only halved, since more tasks would wake a sleeping worker, which costs more than it saves.
    const Index tasks = workOf(slab) < 8 * kTaskWork ? 2 : 32;
    // To reach that many tasks, few rows make lower blocks, and few blocks have their columns split too.
    const Index mostRows =
        panels != nullptr ? std::clamp<Index>(slab.rows / tasks * 4, 16, Block::kMostRows) : slab.rows;
    const Index rowStep = evenStep(slab.rows, mostRows, Block::kRows);
    const Index blocks = divideRoundingUp(slab.rows, rowStep);
    const Index leastPanels = blocks < 4 ? 4 : 32;
    const Index mostPanels = std::max(leastPanels, divideRoundingUp(panelCount, divideRoundingUp(tasks, blocks)));
    const Index columnStep = evenStep(panelCount, mostPanels, 1) * kColumns;
    const Index parts = divideRoundingUp(slab.columns, columnStep);
    parallelRanges(blocks * parts, workOf(slab) / static_cast<double>(blocks * parts), [&](Index begin, Index end) {
      for (Index task = begin; task < end; ++task) {
        const Index column = task % parts * columnStep;
        const Product block = slab.someRows(task / parts * rowStep, rowStep).someColumns(column, columnStep);
        if (block.columns <= block.firstDiagonal) continue;
        Block::run(block, panels != nullptr ? panels + column * depthBytes : nullptr);
      }
    });
  }
};

}  // namespace nd::kernels
