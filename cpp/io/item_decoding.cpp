#include "io/item_decoding.h"

#include <algorithm>

#include "kernels/byte_swap.h"
#include "runtime/thread_pool.h"

namespace nd::io {
namespace {

void decodeRun(const ItemDecoding& decoding, char* start, Index count) {
  if (decoding.fields.empty()) {
    return decoding.width == 1 ? kernels::clampToBools(start, count) : kernels::swapBytes(start, count, decoding.width);
  }
  for (Index i = 0; i < count; ++i) {
    for (const ItemDecoding& field : decoding.fields)
      decodeRun(field, start + i * decoding.width + field.offset, field.count);
  }
}

}  // namespace

ItemDecoding decodingFor(DType dtype, bool isBigEndian) {
  if (dtype == Type::Bool) return {.count = 1, .width = 1};
  const Index width = !dtype.isText() ? dtype.real().itemsize() : dtype.type() == Type::Unicode ? 4 : 1;
  if (!isBigEndian || width == 1) return {};
  return {.count = dtype.itemsize() / width, .width = width};
}

bool swapsBytes(const ItemDecoding& decoding) {
  if (decoding.count == 0) return false;
  return decoding.fields.empty() ? decoding.width > 1 : std::ranges::any_of(decoding.fields, swapsBytes);
}

void decodeItems(const ItemDecoding& decoding, char* items, Index count) {
  if (decoding.count == 0) return;
  parallelRanges(count * decoding.count, static_cast<double>(decoding.width) / 4,
                 [&](Index begin, Index end) { decodeRun(decoding, items + begin * decoding.width, end - begin); });
}

}  // namespace nd::io
