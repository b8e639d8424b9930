#include "ops/reduction/hash.h"

#include <algorithm>
#include <vector>

#include "iter/walk.h"
#include "kernels/hash.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// Copies the items from `first` on, in C order, to one run.
void readRun(const Tensor& a, const Walk& walk, Index first, Index count, char* run) {
  const Index itemsize = a.itemsize();
  const Index width = walk.columns().length;
  for (Index done = 0; done < count;) {
    const Index at = first + done;
    const Index columns = std::min(width - at % width, count - done);
    const Index rowsLeft = walk.rows().length - at / width % walk.rows().length;
    const Extent extent = {columns == width ? std::min(rowsLeft, (count - done) / width) : 1, columns};
    copyPlane(flatPlane(run + done * itemsize, extent, itemsize), walk.plane({walk.position(at), extent}, 0, a.data()),
              extent, itemsize);
    done += extent.count();
  }
}

}  // namespace

std::int64_t hashCode(const Tensor& a) {
  using kernels::kHashBlock;
  const Index valuesPerItem = kernels::hashValuesPerItem(a.dtype());
  if (a.size() == 0 || valuesPerItem == 0) return 1;

  // A multiple of 32 items is a whole number of blocks, so groups of them are hashed independently.
  const Index groupItems = std::min(a.size(), kHashBlock * std::max<Index>(1, 64 / valuesPerItem));
  const Index groupBlocks = divideRoundingUp(groupItems * valuesPerItem, kHashBlock);
  std::vector<std::uint64_t> hashes((std::int64_t{a.size()} * valuesPerItem + kHashBlock - 1) / kHashBlock);
  const Walk walk(a.shape(), {&a});
  const bool isContiguous = a.isContiguous();
  parallelRanges(divideRoundingUp(a.size(), groupItems), 4.0 * static_cast<double>(groupBlocks * kHashBlock),
                 [&](Index begin, Index end) {
                   std::vector<char> gathered(isContiguous ? 0 : groupItems * a.itemsize());
                   std::vector<std::uint64_t> values(groupItems * valuesPerItem);
                   for (Index group = begin; group < end; ++group) {
                     const Index first = group * groupItems;
                     const Index count = std::min(groupItems, a.size() - first);
                     if (!isContiguous) readRun(a, walk, first, count, gathered.data());
                     kernels::toHashValues(a.dtype(), isContiguous ? a.data() + first * a.itemsize() : gathered.data(),
                                           count, values.data());
                     kernels::hashBlocks(values.data(), count * valuesPerItem, &hashes[group * groupBlocks]);
                   }
                 });
  for (auto count = static_cast<Index>(hashes.size()); count > 1;)
    count = kernels::hashBlocks(hashes.data(), count, hashes.data());
  return static_cast<std::int64_t>(hashes[0]);
}

}  // namespace nd
