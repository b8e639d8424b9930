#include "kernels/gather.h"

#include "core/item.h"

namespace nd::kernels {
namespace {

// A kSize of 0 stands for any size.
template <bool kGathers, Index kSize>
void moveItems(IndexedRun run, Index itemsize) {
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

void gather(const IndexedRun& run, Index itemsize) { moveBySize<true>(run, itemsize); }
void scatter(const IndexedRun& run, Index itemsize) { moveBySize<false>(run, itemsize); }

}  // namespace nd::kernels
