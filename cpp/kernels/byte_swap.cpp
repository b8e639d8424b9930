#include "kernels/byte_swap.h"

#include <algorithm>
#include <cstdint>

#include "kernels/simd.h"

namespace nd::kernels {

void swapBytes(char* numbers, Index count, Index width) {
  const Lanes<std::uint8_t> lanes;
  const auto mirrored = hn::Xor(hn::Iota(lanes, 0), hn::Set(lanes, static_cast<std::uint8_t>(width - 1)));
  char* const end = numbers + count * width;
  for (; end - numbers >= kVectorBytes; numbers += kVectorBytes) {
    storeVector(numbers, hn::TableLookupBytes(loadVector<std::uint8_t>(numbers), mirrored));
  }
  for (; numbers != end; numbers += width) std::reverse(numbers, numbers + width);
}

void clampToBools(char* bytes, Index count) {
  for (Index i = 0; i < count; ++i) bytes[i] = static_cast<char>(bytes[i] != 0);
}

}  // namespace nd::kernels
