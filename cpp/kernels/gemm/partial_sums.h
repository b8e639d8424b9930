// Getting sums that were made elsewhere into c.
#pragma once

#include <vector>

#include "core/item.h"
#include "kernels/gemm/gemm.h"

namespace nd::kernels {

template <class T>
[[gnu::noinline]] void updateItems(const Plane c, const Plane sums, const Extent extent, Update update) {
  if (update == Update::Replace) return copyPlane(c, sums, extent, sizeof(T));
  for (Index row = 0; row < extent.rows; ++row) {
#pragma clang loop vectorize(disable) unroll(disable)
    for (Index column = 0; column < extent.columns; ++column) {
      char* const target = shifted(c, row, column).data;
      const T sum = loadItem<T>(shifted(sums, row, column).data);
      storeItem<T>(target, update == Update::Add ? loadItem<T>(target) + sum : loadItem<T>(target) - sum);
    }
  }
}

template <class T>
[[gnu::noinline]] void addItems(T* __restrict totals, const T* more, Index count) {
  for (Index i = 0; i < count; ++i) totals[i] += more[i];
}

// When c is too small to share among threads, they share the depth, and each part of it is summed in a copy of c.
template <class T>
class PartialSums {
 public:
  PartialSums(const Product& product, Index mostParts)
      : product_(product),
        partDepth_(divideRoundingUp(product.depth, mostParts * 16) * 16),
        count_(divideRoundingUp(product.depth, partDepth_)),
        sums_(count_ == 1 ? 0 : count_ * product.rows * product.columns) {}

  Index count() const { return count_; }

  Product part(Index number) {
    if (count_ == 1) return product_;
    Product part = product_.someLevels(number * partDepth_, partDepth_);
    part.c = flatPlane(reinterpret_cast<char*>(sumsOf(number)), {part.rows, part.columns}, sizeof(T));
    part.update = Update::Replace;
    return part;
  }

  // Adds the parts pairwise, and updates c.
  void finish() {
    if (count_ == 1) return;
    for (Index left = count_; left > 1; left -= left / 2) {
      addItems(sumsOf(0), sumsOf(left - left / 2), left / 2 * product_.rows * product_.columns);
    }
    updateItems<T>(product_.c, part(0).c, {product_.rows, product_.columns}, product_.update);
  }

 private:
  T* sumsOf(Index number) { return &sums_[number * product_.rows * product_.columns]; }

  Product product_;
  Index partDepth_;
  Index count_;
  std::vector<T> sums_;
};

}  // namespace nd::kernels
