#include "kernels/mask.h"

#include <algorithm>
#include <bit>

#include "kernels/simd.h"

namespace nd::kernels {
namespace {

constexpr Index kBitsPerWord = 64;

// One bit for each of up to 64 flags.
HWY_INLINE std::uint64_t bitsOf(const char* flags, Index count) {
  std::uint64_t bits = 0;
  Index i = 0;
  for (; i + kVectorBytes <= count; i += kVectorBytes) {
    bits |= std::uint64_t{bitsOfFlags(loadVector<std::uint8_t>(flags + i))} << i;
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (; i < count; ++i) bits |= std::uint64_t{flags[i] != 0} << i;
  return bits;
}

HWY_INLINE void forEachWord(const char* flags, Index count, const auto& visit) {
  Index first = 0;
  for (; first + kBitsPerWord <= count; first += kBitsPerWord) visit(first, bitsOf(flags + first, kBitsPerWord));
  if (first < count) visit(first, bitsOf(flags + first, count - first));
}

}  // namespace

Index countTrue(const char* flags, Index count) {
  Index total = 0;
  forEachWord(flags, count, [&](Index /*first*/, std::uint64_t bits) { total += std::popcount(bits); });
  return total;
}

// A branch for each flag would be mispredicted, so the loop goes over the set bits of a word.
std::int32_t* listTrue(const char* flags, Index count, Index start, Index step, std::int32_t* list) {
  forEachWord(flags, count, [&](Index first, std::uint64_t bits) {
    // Masks of real data have long runs.
    if (bits == UINT64_MAX) {
      for (Index i = 0; i < kBitsPerWord; ++i) *list++ = static_cast<std::int32_t>(start + (first + i) * step);
      return;
    }
    for (; bits != 0; bits &= bits - 1)
      *list++ = static_cast<std::int32_t>(start + (first + std::countr_zero(bits)) * step);
  });
  return list;
}

}  // namespace nd::kernels
