#include "kernels/gather.h"

#include "core/item.h"

namespace nd::kernels {
namespace {

// A kSize of 0 stands for any size.
template <bool kGathers, Index kSize>
void moveItems(IndexedRun run, Index itemsize) {
  // In the usual case, the loop needs no arithmetic but a step through the items and the offsets.
  if (kSize > 0 && run.itemStride == kSize && run.indexedStride == 0 && run.offsetStride == sizeof(std::int32_t)) {
#pragma clang loop unroll_count(4)
    for (Index i = 0; i < run.count; ++i) {
      char* item = run.items + i * kSize;
      char* place = run.indexed + loadItem<std::int32_t>(run.offsets + i * sizeof(std::int32_t));
      std::memcpy(kGathers ? item : place, kGathers ? place : item, kSize);
    }
    return;
  }
  for (Index i = 0; i < run.count; ++i) {
    char* item = run.items + i * run.itemStride;
    char* place = run.indexed + (i * run.indexedStride + loadItem<std::int32_t>(run.offsets + i * run.offsetStride));
    std::memcpy(kGathers ? item : place, kGathers ? place : item, kSize == 0 ? itemsize : kSize);
  }
}

template <bool kGathers>
void moveBySize(const IndexedRun& run, Index itemsize) {
  switch (itemsize) {
    case 1:
      return moveItems<kGathers, 1>(run, itemsize);
    case 2:
      return moveItems<kGathers, 2>(run, itemsize);
    case 4:
      return moveItems<kGathers, 4>(run, itemsize);
    case 8:
      return moveItems<kGathers, 8>(run, itemsize);
    case 16:
      return moveItems<kGathers, 16>(run, itemsize);
    default:
      return moveItems<kGathers, 0>(run, itemsize);
  }
}

}  // namespace

template <class T>
bool scalePlainPositions(std::span<const T> positions, Index length, Index scale, std::int32_t* scaled) {
  // Without a branch, the loop is vectorised. A position is in range if both it and length - 1 - it have no sign bit.
  using Bits = std::make_unsigned_t<T>;
  Bits signs = 0;
  for (const T position : positions) {
    signs |= static_cast<Bits>(position) | (static_cast<Bits>(length - 1) - static_cast<Bits>(position));
    *scaled++ = static_cast<std::int32_t>(static_cast<std::uint32_t>(position) * static_cast<std::uint32_t>(scale));
  }
  return static_cast<T>(signs) >= 0;
}

template bool scalePlainPositions(std::span<const std::int32_t>, Index, Index, std::int32_t*);
template bool scalePlainPositions(std::span<const std::int64_t>, Index, Index, std::int32_t*);

void gather(const IndexedRun& run, Index itemsize) { moveBySize<true>(run, itemsize); }
void scatter(const IndexedRun& run, Index itemsize) { moveBySize<false>(run, itemsize); }

}  // namespace nd::kernels
