#include "kernels/elementwise/blocks.h"

#include "core/item.h"
#include "iter/loop.h"
#include "kernels/simd.h"

namespace nd::kernels {
namespace {

constexpr int kLargestBlockBytes = 128;

template <class T>
void spreadItem(char* vector, const char* item) {
  storeVector(vector, hn::Set(Lanes<T>(), loadItem<T>(item)));
}

void spread(char* vector, const char* item, int size) {
  switch (size) {
    case 1:
      return spreadItem<std::uint8_t>(vector, item);
    case 2:
      return spreadItem<std::uint16_t>(vector, item);
    case 4:
      return spreadItem<std::uint32_t>(vector, item);
    case 8:
      return spreadItem<std::uint64_t>(vector, item);
    default:
      return storeVector(vector, loadVector<std::uint8_t>(item));
  }
}

template <Index kPiece = kLargestBlockBytes / 2>
HWY_INLINE void copyTail(char* target, const char* source, Index size) {
  const Index done = size & kPiece;
  if (done != 0) std::memcpy(target, source, kPiece);
  if constexpr (kPiece > 1) copyTail<kPiece / 2>(target + done, source + done, size);
}

}  // namespace

void runBlocks(BlockLoop loop, BlockLayout layout, char* const* data, const Index* strides, Index count) {
  alignas(kVectorBytes) char padded[kMaxOperands][kLargestBlockBytes];
  char* starts[kMaxOperands];
  Index steps[kMaxOperands];
  const int output = layout.inputs;
  for (int i = 0; i < output; ++i) {
    const bool repeated = strides[i] == 0;
    if (repeated) spread(padded[i], data[i], layout.inputSize);
    starts[i] = repeated ? padded[i] : data[i];
    steps[i] = repeated ? 0 : kVectorBytes;
  }
  starts[output] = data[output];
  const Index blocks = count >> layout.blockShift;
  if (blocks > 0) loop(starts, steps, blocks);

  const Index done = blocks << layout.blockShift;
  if (done == count) return;
  for (int i = 0; i < output; ++i) {
    if (steps[i] == 0) continue;
    // Padding with a real item keeps the spare lanes off the slow paths for unusual values.
    const char* tail = data[i] + done * layout.inputSize;
    spread(padded[i], tail, layout.inputSize);
    const auto filler = loadVector<std::uint8_t>(padded[i]);
    for (int at = kVectorBytes; at < kLargestBlockBytes; at += kVectorBytes) storeVector(padded[i] + at, filler);
    copyTail(padded[i], tail, (count - done) * layout.inputSize);
    starts[i] = padded[i];
  }
  starts[output] = padded[output];
  loop(starts, steps, 1);
  copyTail(data[output] + done * layout.outputSize, padded[output], (count - done) * layout.outputSize);
}

}  // namespace nd::kernels
