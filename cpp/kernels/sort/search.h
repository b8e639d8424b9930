#pragma once

#include <cstdint>

#include "kernels/sort/keys.h"

namespace nd::kernels {

struct SortedItems {
  const KeyColumns& columns;
  Index length;
  const std::int32_t* order = nullptr;  // If the items are sorted only when taken in this order.
};

// For each of `count` values, the number of items that are less or, with `afterEquals`, not greater.
void searchSorted(const SortedItems& items, const KeyColumns& values, Index count, bool afterEquals,
                  std::int32_t* places);

}  // namespace nd::kernels
