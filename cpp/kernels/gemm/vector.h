// Products with a single column. Each item of the matrix is used once, so packing it would cost more than it saves.
#pragma once

#include <algorithm>
#include <vector>

#include "core/item.h"
#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/fold.h"
#include "kernels/gemm/gemm.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {

template <class T>
class VectorProduct {
 public:
  // False if the matrix is contiguous in neither direction.
  static bool run(const Product& product) {
    if (product.a.columnStride == kSize && (product.depth >= 2 * kLanes || product.a.rowStride != kSize)) {
      dotRows(product);
    } else if (product.a.rowStride == kSize && product.rows > 1) {
      addColumns(product);
    } else {
      return false;
    }
    return true;
  }

 private:
  static constexpr Index kSize = sizeof(T);
  static constexpr Index kLanes = kVectorBytes / kSize;
  // Longer dot products are split in halves, which bounds their error and gives threads something to share.
  static constexpr Index kLongestRun = 2048;

  static void put(const Product& product, Index row, T value) {
    char* target = product.c.data + row * product.c.rowStride;
    storeItem(target, product.accumulates ? loadItem<T>(target) + value : value);
  }

  static T dot(const char* a, const char* b, Index count) {
    if (count > kLongestRun) {
      const Index half = count / 2 / kLanes * kLanes;
      return dot(a, b, half) + dot(a + half * kSize, b + half * kSize, count - half);
    }
    const auto product = [&](Index at) {
      return hn::Mul(loadVector<T>(a + at * kSize), loadVector<T>(b + at * kSize));
    };
    Vector<T> even = hn::Zero(Lanes<T>());
    Vector<T> odd = even;
    Index i = 0;
    for (; i + 4 * kLanes <= count; i += 4 * kLanes) {
      even = hn::Add(even, hn::Add(product(i), product(i + kLanes)));
      odd = hn::Add(odd, hn::Add(product(i + 2 * kLanes), product(i + 3 * kLanes)));
    }
    for (; i + kLanes <= count; i += kLanes) even = hn::Add(even, product(i));
    T total = hn::GetLane(foldLanes<Add, T, kSize>(hn::Add(even, odd)));
    for (; i < count; ++i) total += loadItem<T>(a + i * kSize) * loadItem<T>(b + i * kSize);
    return total;
  }

  static T sharedDot(const char* a, const char* b, Index count) {
    std::vector<T> parts(divideRoundingUp(count, kTaskWork));
    parallelFor(static_cast<Index>(parts.size()), [&](Index part) {
      const Index first = part * kTaskWork;
      parts[part] = dot(a + first * kSize, b + first * kSize, std::min(kTaskWork, count - first));
    });
    T total;
    foldVectors<Add, T, kSize>(reinterpret_cast<char*>(parts.data()), static_cast<Index>(parts.size()),
                               reinterpret_cast<char*>(&total));
    return total;
  }

  static void dotRows(const Product& product) {
    std::vector<T> gathered;
    char* vector = product.b.data;
    if (product.b.rowStride != kSize) {
      gathered.resize(product.depth);
      vector = reinterpret_cast<char*>(gathered.data());
      copyPlane({vector, 0, kSize}, {product.b.data, 0, product.b.rowStride}, {1, product.depth}, kSize);
    }
    const auto dotRow = product.depth > kTaskWork ? sharedDot : dot;
    parallelRanges(product.rows, static_cast<double>(product.depth) * kSize / 8 + 8, [&](Index begin, Index end) {
      for (Index row = begin; row < end; ++row) {
        put(product, row, dotRow(product.a.data + row * product.a.rowStride, vector, product.depth));
      }
    });
  }

  static void addColumns(const Product& product) {
    constexpr Index kStrip = 2048 / kSize;
    const double work = static_cast<double>(product.depth) * kStrip * kSize / 8;
    parallelRanges(divideRoundingUp(product.rows, kStrip), work, [&](Index begin, Index end) {
      for (Index first = begin * kStrip; first < std::min(end * kStrip, product.rows); first += kStrip) {
        const Index rows = std::min(kStrip, product.rows - first);
        T totals[kStrip];
        sumLevels(product, first, rows, 0, product.depth, totals);
        for (Index row = 0; row < rows; ++row) put(product, first + row, totals[row]);
      }
    });
  }

  static void sumLevels(const Product& product, Index first, Index rows, Index level, Index levels,
                        T* __restrict totals) {
    if (levels > 256) {
      T second[2048 / kSize];
      sumLevels(product, first, rows, level, levels / 2, totals);
      sumLevels(product, first, rows, level + levels / 2, levels - levels / 2, second);
      for (Index row = 0; row < rows; ++row) totals[row] += second[row];
      return;
    }
    std::fill_n(totals, rows, T{0});
    for (const Index end = level + levels; level < end; ++level) {
      const T factor = loadItem<T>(product.b.data + level * product.b.rowStride);
      const char* column = product.a.data + level * product.a.columnStride + first * kSize;
      for (Index row = 0; row < rows; ++row) totals[row] += factor * loadItem<T>(column + row * kSize);
    }
  }
};

}  // namespace nd::kernels
