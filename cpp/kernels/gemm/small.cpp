#include "kernels/gemm/small.h"

#include <algorithm>

#include "core/item.h"
#include "kernels/simd.h"

namespace nd::kernels {
namespace {

constexpr Index kLongestSide = 48;
// Without vectors, only this many multiplications take less time than setting up another kernel.
constexpr double kMostPlainly = 256;

bool suitsVectors(const Product& product, Index itemsize) {
  // Not when accumulating: the last vector tile may overlap the one before, and would add to those items twice.
  return product.b.columnStride == itemsize && product.columns * itemsize >= kVectorBytes &&
         product.update == Update::Replace;
}

// One tile of every product in the batch. With `Lanes` of one item, it also serves any strides.
template <class D, Index kRows, Index kVectors>
void multiplyTiles(const Product& first, const Batch& batch, Index row, Index column) {
  using T = hn::TFromD<D>;
  constexpr Index kBytes = hn::MaxLanes(D()) * sizeof(T);
  const D lanes;
  const Product product = first;
  const auto [count, aStep, bStep, cStep] = batch;
  const auto load = [&](const char* at) { return hn::LoadU(lanes, reinterpret_cast<const T*>(at)); };
  for (Index number = 0; number < count; ++number) {
    const char* a = product.a.data + number * aStep + row * product.a.rowStride;
    const char* b = product.b.data + number * bStep + column * product.b.columnStride;
    char* c = product.c.data + number * cStep + row * product.c.rowStride + column * sizeof(T);
    hn::Vec<D> sums[kRows][kVectors];
    for (auto& line : sums) std::fill_n(line, kVectors, hn::Zero(lanes));
    if constexpr (kBytes == sizeof(T)) {
      for (Index i = 0; i < kRows && product.update != Update::Replace; ++i) {
        sums[i][0] = load(c + i * product.c.rowStride);
      }
    }
#pragma clang loop unroll(disable)
    for (Index level = 0; level < product.depth; ++level) {
      for (Index i = 0; i < kRows; ++i) {
        T item = loadItem<T>(a + level * product.a.columnStride + i * product.a.rowStride);
        if (kBytes == sizeof(T) && product.update == Update::Subtract) item = -item;
        const auto factor = hn::Set(lanes, item);
        for (Index j = 0; j < kVectors; ++j) sums[i][j] += factor * load(b + level * product.b.rowStride + j * kBytes);
      }
    }
    for (Index i = 0; i < kRows; ++i) {
      for (Index j = 0; j < kVectors; ++j) {
        hn::StoreU(sums[i][j], lanes, reinterpret_cast<T*>(c + i * product.c.rowStride + j * kBytes));
      }
    }
  }
}

struct Tiling {
  void (*multiply)(const Product&, const Batch&, Index row, Index column);
  Extent extent;
};

template <class D, Index kVectors>
Tiling tilingFor(const Product& product) {
  constexpr Index kColumns = hn::MaxLanes(D()) * kVectors;
  const bool mayOverlap = product.update == Update::Replace;
  if (product.rows >= 4 && (mayOverlap || product.rows % 4 == 0)) return {multiplyTiles<D, 4, kVectors>, {4, kColumns}};
  if (product.rows == 3) return {multiplyTiles<D, 3, kVectors>, {3, kColumns}};
  return {multiplyTiles<D, 1, kVectors>, {1, kColumns}};
}

template <class T>
Tiling tilingOf(const Product& product) {
  if (!suitsVectors(product, sizeof(T))) return tilingFor<hn::CappedTag<T, 1>, 1>(product);
  return product.columns * sizeof(T) >= 2 * kVectorBytes ? tilingFor<Lanes<T>, 2>(product)
                                                         : tilingFor<Lanes<T>, 1>(product);
}

template <class T>
void multiplyComplexItems(const Product& product) {
  for (Index row = 0; row < product.rows; ++row) {
    for (Index column = 0; column < product.columns; ++column) {
      T real = 0;
      T imaginary = 0;
#pragma clang loop vectorize(disable) unroll(disable)
      for (Index level = 0; level < product.depth; ++level) {
        const char* const x = shifted(product.a, row, level).data;
        const char* const y = shifted(product.b, level, column).data;
        real += loadItem<T>(x) * loadItem<T>(y) - loadItem<T>(x + sizeof(T)) * loadItem<T>(y + sizeof(T));
        imaginary += loadItem<T>(x) * loadItem<T>(y + sizeof(T)) + loadItem<T>(x + sizeof(T)) * loadItem<T>(y);
      }
      char* const target = shifted(product.c, row, column).data;
      storeItem(target, real);
      storeItem(target + sizeof(T), imaginary);
    }
  }
}

}  // namespace

void multiplySmallComplexMatrices(DType dtype, const Product& product) {
  dtype == Type::Complex64 ? multiplyComplexItems<float>(product) : multiplyComplexItems<double>(product);
}

bool isSmallProduct(DType dtype, const Product& product) {
  if (suitsVectors(product, dtype.itemsize()) &&
      std::max({product.rows, product.columns, product.depth}) <= kLongestSide)
    return true;
  return static_cast<double>(product.rows * product.columns) * static_cast<double>(product.depth) < kMostPlainly;
}

void multiplySmallMatrices(DType dtype, const Product& first, const Batch& batch) {
  const Tiling tiling = dtype == Type::Float32   ? tilingOf<float>(first)
                        : dtype == Type::Float64 ? tilingOf<double>(first)
                        : dtype.itemsize() == 4  ? tilingOf<std::uint32_t>(first)
                                                 : tilingOf<std::uint64_t>(first);
  const auto [rows, columns] = tiling.extent;
  for (Index row = 0; row < first.rows; row += rows) {
    for (Index column = 0; column < first.columns; column += columns) {
      tiling.multiply(first, batch, std::min(row, first.rows - rows), std::min(column, first.columns - columns));
    }
  }
}

}  // namespace nd::kernels
