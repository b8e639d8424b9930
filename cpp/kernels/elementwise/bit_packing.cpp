#include "kernels/elementwise/bit_packing.h"

#include "core/item.h"
#include "kernels/elementwise/blocks.h"
#include "kernels/simd.h"

namespace nd::kernels {
namespace {

// An item is a byte on one side and its eight flags on the other, so a vector of flags holds two.
constexpr int kBlockShift = 4;
constexpr int kVectorsInBlock = (1 << kBlockShift) / 2;
constexpr Lanes<std::uint8_t> kBytes;

// Puts 16 flags in the order of their bits, lowest first, or back.
template <BitOrder kOrder>
Vector<std::uint8_t> reordered(Vector<std::uint8_t> flags) {
  return kOrder == BitOrder::Big ? hn::Reverse8(kBytes, flags) : flags;
}

template <BitOrder kOrder>
void packBlocks(char* const* data, const Index* /*steps*/, Index blocks) {
  const char* flags = data[0];
  char* bytes = data[1];
#pragma clang loop unroll_count(4)
  for (Index i = 0; i < blocks * kVectorsInBlock; ++i) {
    storeItem(bytes + 2 * i, bitsOfFlags(reordered<kOrder>(loadVector<std::uint8_t>(flags + i * kVectorBytes))));
  }
}

template <BitOrder kOrder>
void unpackBlocks(char* const* data, const Index* /*steps*/, Index blocks) {
  const char* bytes = data[0];
  char* flags = data[1];
  const auto owners = hoisted(hn::ShiftRight<3>(hn::Iota(kBytes, 0)));
  const auto bitOfFlag =
      hoisted(reordered<kOrder>(hn::BitCast(kBytes, hn::Set(Lanes<std::uint64_t>(), 0x8040201008040201))));
  const auto one = splat(kBytes, 1);
#pragma clang loop unroll_count(4)
  for (Index i = 0; i < blocks * kVectorsInBlock; ++i) {
    const auto two = hn::BitCast(kBytes, hn::Set(Lanes<std::uint16_t>(), loadItem<std::uint16_t>(bytes + 2 * i)));
    storeVector(flags + i * kVectorBytes, hn::Min(hn::TableLookupBytes(two, owners) & bitOfFlag, one));
  }
}

void run(BlockLoop loop, std::uint8_t sourceSize, std::uint8_t targetSize, const char* source, char* target,
         Index count) {
  char* const data[] = {const_cast<char*>(source), target};
  const Index strides[] = {sourceSize, targetSize};
  runBlocks(loop, {1, sourceSize, targetSize, kBlockShift}, data, strides, count);
}

}  // namespace

void packBits(const char* flags, char* bytes, Index count, BitOrder order) {
  run(order == BitOrder::Big ? packBlocks<BitOrder::Big> : packBlocks<BitOrder::Little>, 8, 1, flags, bytes, count);
}

void unpackBits(const char* bytes, char* flags, Index count, BitOrder order) {
  run(order == BitOrder::Big ? unpackBlocks<BitOrder::Big> : unpackBlocks<BitOrder::Little>, 1, 8, bytes, flags, count);
}

}  // namespace nd::kernels
