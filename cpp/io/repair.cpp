#include "io/repair.h"

#include <algorithm>

#include "kernels/byte_swap.h"
#include "runtime/thread_pool.h"

namespace nd::io {
namespace {

void repairRun(const Repair& repair, char* start, Index count) {
  if (repair.fields.empty()) {
    return repair.width == 1 ? kernels::clampToBools(start, count) : kernels::swapBytes(start, count, repair.width);
  }
  for (Index i = 0; i < count; ++i) {
    for (const Repair& field : repair.fields) repairRun(field, start + i * repair.width + field.offset, field.count);
  }
}

}  // namespace

Repair repairFor(DType dtype, bool isBigEndian) {
  if (dtype == Type::Bool) return {.count = 1, .width = 1};
  const Index width = !dtype.isText() ? dtype.real().itemsize() : dtype.type() == Type::Unicode ? 4 : 1;
  if (!isBigEndian || width == 1) return {};
  return {.count = dtype.itemsize() / width, .width = width};
}

bool swapsBytes(const Repair& repair) {
  if (repair.count == 0) return false;
  return repair.fields.empty() ? repair.width > 1 : std::ranges::any_of(repair.fields, swapsBytes);
}

void repairItems(const Repair& repair, char* items, Index count) {
  if (repair.count == 0) return;
  parallelRanges(count * repair.count, static_cast<double>(repair.width) / 4,
                 [&](Index begin, Index end) { repairRun(repair, items + begin * repair.width, end - begin); });
}

}  // namespace nd::io
