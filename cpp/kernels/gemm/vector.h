// Products with a single column. Each item of the matrix is used once, so packing it would cost more than it saves.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "core/item.h"
#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/fold.h"
#include "kernels/gemm/partial_sums.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {

template <class T>
class VectorProduct {
 public:
  // False if the matrix is contiguous in neither direction.
  static bool run(const Product& product) {
    if (product.a.columnStride == kSize && (product.depth >= 2 * kLanes || product.a.rowStride != kSize)) {
      runByRows(product);
    } else if (product.a.rowStride == kSize && product.rows > 1) {
      runByColumns(product);
    } else {
      return false;
    }
    return true;
  }

 private:
  static constexpr Index kSize = sizeof(T);
  static constexpr Index kLanes = kVectorBytes / kSize;
  static constexpr Index kLongestStrip = 8192 / kSize;
  static constexpr Index kMostParts = 32;

  // A task takes a strip of the rows and a part of the depth.
  struct Plan {
    void (*sum)(const Product& piece, T* totals);
    Index longestRun;  // Deeper pieces are summed in halves, which bounds their error.
    Index stripRows;
    Index parts;
  };

  static void runByRows(Product product) {
    std::vector<T> gathered;
    if (product.b.rowStride != kSize) {
      gathered.resize(product.depth);
      char* const vector = reinterpret_cast<char*>(gathered.data());
      copyPlane({vector, 0, kSize}, {product.b.data, 0, product.b.rowStride}, {1, product.depth}, kSize);
      product.b = {vector, kSize, 0};
    }
    const Index stripRows = std::clamp<Index>(kTaskWork * 2 / kSize / product.depth * 4, 4, kLongestStrip);
    share(product, {dotRows, 2048, stripRows, std::min(kMostParts, divideRoundingUp(product.depth, kTaskWork))});
  }

  static void runByColumns(const Product& product) {
    const Index strips = divideRoundingUp(product.rows, kLongestStrip);
    const Index stripRows = divideRoundingUp(product.rows, strips);
    const Index leastDepth = std::max<Index>(32, kTaskWork / (stripRows + 8));
    const Index parts = std::clamp<Index>(product.depth / leastDepth, 1, divideRoundingUp(kMostParts, strips));
    share(product, {addColumns, 1024, stripRows, parts});
  }

  static void share(const Product& product, const Plan& plan) {
    const bool isOneTask = plan.parts == 1 && product.rows <= plan.stripRows;
    if (isOneTask && product.update == Update::Replace && product.c.rowStride == kSize) {
      notedWork() += workOf(product);
      return sumInHalves(plan, product, reinterpret_cast<T*>(product.c.data));
    }
    const Index strips = divideRoundingUp(product.rows, plan.stripRows);
    PartialSums<T> sums(product, plan.parts);
    const double work = workOf(sums.part(0).someRows(0, plan.stripRows));
    parallelRanges(strips * sums.count(), work, [&](Index begin, Index end) {
      for (Index task = begin; task < end; ++task) {
        const Product piece = sums.part(task / strips).someRows(task % strips * plan.stripRows, plan.stripRows);
        T totals[kLongestStrip];
        sumInHalves(plan, piece, totals);
        updateItems<T>(turned(piece.c), {reinterpret_cast<char*>(totals), 0, kSize}, {1, piece.rows}, piece.update);
      }
    });
    sums.finish();
  }

  static double workOf(const Product& piece) {
    return static_cast<double>(piece.rows) * (static_cast<double>(piece.depth) * kSize / 8 + 4);
  }

  // The processor prefetches four long runs well, and four short ones badly. So a pass takes one line from each quarter
  // of a large piece, and a small piece is read in order.
  static bool goesByQuarters(const Product& piece) {
    return piece.depth > 256 || piece.rows * piece.depth > 32768 / kSize;
  }

  static void sumInHalves(const Plan& plan, const Product& piece, T* totals) {
    if (piece.depth <= plan.longestRun) return plan.sum(piece, totals);
    const Index half = piece.depth / 32 * 16;
    T second[kLongestStrip];
    sumInHalves(plan, piece.someLevels(0, half), totals);
    sumInHalves(plan, piece.someLevels(half, piece.depth), second);
    addItems(totals, second, piece.rows);
  }

  // The dot products of kRows rows with b. The rows share each load of b, and add in the order that one alone would.
  template <Index kRows>
  static void dots(const Product& piece, Index first, Index rowStep, T* totals) {
    const char* rows[kRows];
    Vector<T> sums[kRows][2];
    for (Index i = 0; i < kRows; ++i) {
      rows[i] = piece.a.data + (first + i * rowStep) * piece.a.rowStride;
      sums[i][0] = sums[i][1] = hn::Zero(Lanes<T>());
    }
    const char* b = piece.b.data;
    const char* const end = b + piece.depth * kSize;
    const auto advance = [&](Index bytes) {
      b += bytes;
      for (const char*& row : rows) row += bytes;
    };
    const auto term = [&](Index i, Index vector) {
      return loadVector<T>(rows[i] + vector * kVectorBytes) * loadVector<T>(b + vector * kVectorBytes);
    };
#pragma clang loop unroll(disable)
    for (; end - b >= 4 * kVectorBytes; advance(4 * kVectorBytes)) {
      for (Index half = 0; half < 2; ++half) {
        for (Index i = 0; i < kRows; ++i) sums[i][half] += term(i, 2 * half) + term(i, 2 * half + 1);
      }
    }
#pragma clang loop unroll(disable)
    for (; end - b >= kVectorBytes; advance(kVectorBytes)) {
      for (Index i = 0; i < kRows; ++i) sums[i][0] += term(i, 0);
    }
    T found[kRows];
    for (Index i = 0; i < kRows; ++i) found[i] = hn::GetLane(foldLanes<Add, T, kSize>(sums[i][0] + sums[i][1]));
#pragma clang loop vectorize(disable) unroll(disable)
    for (; end - b >= kSize; advance(kSize)) {
      for (Index i = 0; i < kRows; ++i) found[i] += loadItem<T>(rows[i]) * loadItem<T>(b);
    }
    for (Index i = 0; i < kRows; ++i) totals[first + i * rowStep] = found[i];
  }

  static void dotRows(const Product& piece, T* totals) {
    const Index quarter = goesByQuarters(piece) ? piece.rows / 4 : 0;
    for (Index row = 0; row < quarter; ++row) dots<4>(piece, row, quarter, totals);
    for (Index row = 4 * quarter; row < piece.rows; ++row) dots<1>(piece, row, 0, totals);
  }

  // Adds kColumns columns, each times its item of b, in one pass over the totals.
  template <Index kColumns>
  static void addMultiples(const Product& piece, Index first, Index levelStep, T* totals) {
    const char* columns[kColumns];
    Vector<T> factors[kColumns];
    for (Index i = 0; i < kColumns; ++i) {
      const Index level = first + i * levelStep;
      columns[i] = piece.a.data + level * piece.a.columnStride;
      factors[i] = hn::Set(Lanes<T>(), loadItem<T>(piece.b.data + level * piece.b.rowStride));
    }
    const auto addAt = [&](auto lanes, Index row) {
      const auto term = [&](Index i) {
        return hn::ResizeBitCast(lanes, factors[i]) * hn::LoadU(lanes, reinterpret_cast<const T*>(columns[i]) + row);
      };
      auto sum = term(0);
      for (Index i = 1; i < kColumns; ++i) sum += term(i);
      hn::StoreU(hn::LoadU(lanes, totals + row) + sum, lanes, totals + row);
    };
    const Index rows = piece.rows;
    Index row = 0;
#pragma clang loop unroll(disable)
    for (; row + kLanes <= rows; row += kLanes) addAt(Lanes<T>(), row);
#pragma clang loop unroll(disable)
    for (; row < rows; ++row) addAt(hn::CappedTag<T, 1>(), row);
  }

  static void addColumns(const Product& piece, T* totals) {
    std::fill_n(totals, piece.rows, T{0});
    // Columns that share cache lines make one run together.
    const bool takesNeighbours = std::abs(piece.a.columnStride) <= 64;
    const Index quarter = takesNeighbours || goesByQuarters(piece) ? piece.depth / 4 : 0;
    for (Index i = 0; i < quarter; ++i) {
      addMultiples<4>(piece, takesNeighbours ? 4 * i : i, takesNeighbours ? 1 : quarter, totals);
    }
    for (Index level = 4 * quarter; level < piece.depth; ++level) addMultiples<1>(piece, level, 0, totals);
  }
};

}  // namespace nd::kernels
