#include "ops/indexing/get_and_set.h"

#include "iter/walk.h"
#include "kernels/gather.h"
#include "ops/creation/copy.h"

namespace nd {
namespace {

enum Operand : std::uint8_t { kItems, kIndexed, kOffsets };

// Pairs a tensor with the elements that a plan selects, in C order.
class IndexedWalk {
 public:
  IndexedWalk(const Tensor& items, const IndexPlan& plan)
      : items_(items),
        indexed_(plan.view),
        offsets_(plan.offsets.value()),
        walk_(indexed_.shape(), {&items, &indexed_, &offsets_}) {
    walk_.cutInOrder(4096);
  }

  void gather() const {
    walk_.forEachTile(4, [this](const Tile& tile) { move(tile, true); });
  }

  // Where an element may be written twice, one thread does it all, so that the last write wins.
  void scatter(bool hasNoRepeats) const {
    if (hasNoRepeats) return walk_.forEachTile(4, [this](const Tile& tile) { move(tile, false); });
    for (Index number = 0; number < walk_.tileCount(); ++number) move(walk_.tile(number), false);
  }

 private:
  void move(const Tile& tile, bool gathers) const {
    Plane items = walk_.plane(tile, kItems, items_.data());
    Plane indexed = walk_.plane(tile, kIndexed, indexed_.data());
    Plane offsets = walk_.plane(tile, kOffsets, offsets_.data());
    const Index columns = tile.extent.columns;
    for (Index row = 0; row < tile.extent.rows; ++row) {
      char* const first = items.data + row * items.rowStride;
      char* const place = indexed.data + row * indexed.rowStride;
      const char* const offset = offsets.data + row * offsets.rowStride;
      if (offsets.columnStride == 0) {
        const Plane run = {first, 0, items.columnStride};
        const Plane selected = {place + loadItem<std::int32_t>(offset), 0, indexed.columnStride};
        copyPlane(gathers ? run : selected, gathers ? selected : run, {1, columns}, items_.itemsize());
      } else {
        const auto kernel = gathers ? kernels::gather : kernels::scatter;
        kernel({first, items.columnStride, place, indexed.columnStride, offset, offsets.columnStride, columns},
               items_.itemsize());
      }
    }
  }

  const Tensor& items_;
  const Tensor& indexed_;
  const Tensor& offsets_;
  Walk walk_;
};

}  // namespace

Tensor gatherItems(const IndexPlan& plan) {
  Tensor result = Tensor::empty(plan.view.shape(), plan.view.dtype());
  IndexedWalk(result, plan).gather();
  return result;
}

void scatterItems(const IndexPlan& plan, const Tensor& value) {
  requireWritable(plan.view);
  Tensor items =
      value.storage() == plan.view.storage() ? astype(value, plan.view.dtype()) : converted(value, plan.view.dtype());
  while (items.ndim() > plan.view.ndim() && items.shape(0) == 1) items = items.selected(0, 0);
  items = items.broadcast(plan.view.shape());
  IndexedWalk(items, plan).scatter(plan.hasNoRepeats);
}

Tensor getItems(const Tensor& a, const std::vector<IndexPart>& index) {
  const IndexPlan plan = planIndex(a, index);
  if (plan.offsets) return gatherItems(plan);
  return plan.isSingleItem && a.dtype().type() != Type::Record ? copy(plan.view) : plan.view;
}

void setItems(const Tensor& a, const std::vector<IndexPart>& index, const Tensor& value) {
  const IndexPlan plan = planIndex(a, index);
  if (plan.offsets) return scatterItems(plan, value);
  assign(plan.view, value);
}

}  // namespace nd
