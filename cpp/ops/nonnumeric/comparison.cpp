#include "ops/nonnumeric/comparison.h"

#include <algorithm>

#include "core/nonnumeric_promotion.h"
#include "iter/walk.h"
#include "ops/creation/filling.h"
#include "ops/nonnumeric/text_and_records.h"
#include "ops/reduction/reductions.h"

namespace nd {
namespace {

float orderOfTexts(DType aType, const char* a, DType bType, const char* b) {
  for (Index i = 0; i < std::max(textLength(aType), textLength(bType)); ++i) {
    const char32_t x = i < textLength(aType) ? characterAt(aType, a, i) : 0;
    const char32_t y = i < textLength(bType) ? characterAt(bType, b, i) : 0;
    if (x != y) return x < y ? -1 : 1;
  }
  return 0;
}

Tensor orderOfTexts(const Tensor& a, const Tensor& b) {
  Tensor result = Tensor::empty(broadcastShapes(a.shape(), b.shape()), Type::Float32);
  if (result.size() == 0) return result;
  Walk walk(result.shape(), {&a, &b, &result});
  walk.cutInOrder(4096);
  walk.forEachTile(20, [&](const Tile& tile) {
    for (Index row = 0; row < tile.extent.rows; ++row) {
      for (Index column = 0; column < tile.extent.columns; ++column) {
        const auto at = [&](const Tensor& tensor, int operand) {
          const Plane plane = walk.plane(tile, operand, tensor.data());
          return plane.data + row * plane.rowStride + column * plane.columnStride;
        };
        storeItem(at(result, 2), orderOfTexts(a.dtype(), at(a, 0), b.dtype(), at(b, 1)));
      }
    }
  });
  return result;
}

Tensor recordsDiffer(const Tensor& a, const Tensor& b) {
  Tensor differs = zeros(broadcastShapes(a.shape(), b.shape()), Type::Bool);
  for (const Field& field : a.dtype().fields()) {
    const Tensor each = apply<"notEqual">(fieldOf(a, field), fieldNamed(b, field.name));
    Axes subarray;
    for (int axis = differs.ndim(); axis < each.ndim(); ++axis) subarray.push_back(axis);
    applyInto<"logicalOr">(differs, differs,
                           subarray.empty() ? each : reduce(ufunc<"logicalOr">(), each, {.axes = subarray}));
  }
  return differs;
}

}  // namespace

MaybeTensor orderOfNonnumeric(const Ufunc& comparison, const Tensor& a, const Tensor& b) {
  if (a.dtype().isText() && b.dtype().isText()) return orderOfTexts(a, b);
  if (haveSameFields(a.dtype(), b.dtype()) && (comparison.name == "equal" || comparison.name == "notEqual")) {
    return recordsDiffer(a, b);
  }
  return std::nullopt;
}

}  // namespace nd
