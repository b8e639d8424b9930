// Direct loops cover the pairs of native types. Every other pair goes through a type in between that loses nothing.
#include "kernels/elementwise/cast.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/item.h"
#include "iter/plane.h"
#include "kernels/elementwise/blocks.h"
#include "kernels/elementwise/cast_blocks.h"
#include "kernels/narrow_float.h"

namespace nd::kernels {
namespace {

using CastLoop = void (*)(const char* __restrict source, char* __restrict target, Index count);

template <class To, class From>
To truncateOrLowest(From value) {
  constexpr To kLowest = std::numeric_limits<To>::min();
  return std::abs(value) < -static_cast<From>(kLowest) ? static_cast<To>(value) : kLowest;
}

template <class To, class From>
To convert(From value) {
  if constexpr (std::is_same_v<To, bool>) {
    return value != 0;
  } else if constexpr (std::is_integral_v<From> || std::is_floating_point_v<To>) {
    return static_cast<To>(value);  // NOLINT(bugprone-signed-char-misuse): int8 is a number.
  } else if constexpr (std::is_same_v<To, std::uint64_t>) {
    constexpr From kTopBit = 0x1p63;
    if (value >= kTopBit) return truncateOrLowest<std::int64_t>(value - kTopBit) ^ (To{1} << 63);
    return truncateOrLowest<std::int64_t>(value);
  } else if constexpr (sizeof(To) == 8 || std::is_same_v<To, std::uint32_t>) {
    return static_cast<To>(truncateOrLowest<std::int64_t>(value));
  } else {
    return static_cast<To>(truncateOrLowest<std::int32_t>(value));
  }
}

template <class From, auto kConvert>
void castLoop(const char* __restrict source, char* __restrict target, Index count) {
  constexpr Index kSize = sizeof(kConvert(From{}));
#pragma clang loop unroll(disable)
  for (Index i = 0; i < count; ++i) storeItem(target + i * kSize, kConvert(loadItem<From>(source + i * sizeof(From))));
}

// Whole blocks in vectors. A block that the vector form declines goes item by item, and so does the tail.
template <class From, class To>
HWY_FLATTEN void castInBlocks(const char* __restrict source, char* __restrict target, Index count) {
  using Block = CastBlock<From, To>;
  Index done = 0;
  while (done < count) {
#pragma clang loop unroll(disable)
    while (count - done >= Block::kItems && Block::convert(source + done * sizeof(From), target + done * sizeof(To))) {
      done += Block::kItems;
    }
    // Where one block was declined the next ones are likely to be, so several are done at once.
    const Index end = done + std::min<Index>(count - done, 8 * Block::kItems);
#pragma clang loop unroll(disable) vectorize(disable)
    for (; done < end; ++done) {
      storeItem(target + done * sizeof(To), convert<To>(loadItem<From>(source + done * sizeof(From))));
    }
  }
}

// Between float32 and a narrow format, in blocks of two vectors.
template <class Narrow, bool kWidens>
void castNarrowBlocks(char* const* data, const Index* /*steps*/, Index blocks) {
  using Format = NarrowFormat<Narrow::kType>;
  using Bits = Narrow::Bits;
  const hn::Rebind<Bits, Lanes<float>> four;
  auto* items = reinterpret_cast<Bits*>(data[kWidens ? 0 : 1]);
  char* floats = data[kWidens ? 1 : 0];
#pragma clang loop unroll(disable)
  for (; blocks > 0; --blocks) {
    for (int half = 0; half < 2; ++half, items += 4, floats += kVectorBytes) {
      if constexpr (kWidens) {
        storeVector(floats, Format::widenLanes(hn::PromoteTo(Lanes<std::int32_t>(), hn::LoadU(four, items))));
      } else {
        hn::StoreU(hn::DemoteTo(four, Format::narrowLanes(loadVector<float>(floats))), four, items);
      }
    }
  }
}

template <class From, class To>
void castNarrow(const char* source, char* target, Index count) {
  constexpr bool kWidens = std::is_same_v<To, float>;
  char* const data[] = {const_cast<char*>(source), target};
  const Index strides[] = {sizeof(From), sizeof(To)};
  runBlocks(castNarrowBlocks<std::conditional_t<kWidens, From, To>, kWidens>, {1, sizeof(From), sizeof(To), 3}, data,
            strides, count);
}

// Bools are bytes, and signed and unsigned integers share a loop wherever the sign changes no bit.
template <class From, class To>
constexpr CastLoop directLoop() {
  constexpr bool kIntegral = std::is_integral_v<From> && std::is_integral_v<To>;
  if constexpr (!std::is_arithmetic_v<From> || !std::is_arithmetic_v<To>) {
    return castNarrow<From, To>;
  } else if constexpr (std::is_same_v<From, bool>) {
    return directLoop<std::uint8_t, To>();
  } else if constexpr (std::is_integral_v<To> && std::is_signed_v<To> && (kIntegral || sizeof(To) < 4)) {
    return directLoop<From, std::make_unsigned_t<To>>();
  } else if constexpr (kIntegral && std::is_signed_v<From> && sizeof(To) <= sizeof(From)) {
    return directLoop<std::make_unsigned_t<From>, To>();
  } else if constexpr (requires { CastBlock<From, To>::kItems; }) {
    return castInBlocks<From, To>;
  } else {
    return castLoop<From, convert<To, From>>;
  }
}

using CastTable = std::array<std::array<CastLoop, kNumericTypes>, kNumericTypes>;

template <class... From, class... To>
constexpr void addLoops(CastTable& table, TypeList<From...> /*sources*/, TypeList<To...> /*targets*/) {
  const auto addRow = [&]<class Source>() {
    ((table[DType(kTypeOf<Source>).id()][DType(kTypeOf<To>).id()] = directLoop<Source, To>()), ...);
  };
  (addRow.template operator()<From>(), ...);
}

constexpr CastTable kDirect = [] {
  CastTable table{};
  addLoops(table, kBools + kReals, kBools + kReals);
  addLoops(table, kNarrowFloats, TypeList<float>());
  addLoops(table, TypeList<float>(), kNarrowFloats);
  return table;
}();

constexpr Index kChunk = 512;

void castToOddFloat(DType from, const char* source, char* target, Index count) {
  const TypeList<std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, double> widerThanFloat;
  const bool rounded = visitType(widerThanFloat, from, [&]<class T>() {
    castLoop<T, static_cast<float (*)(T)>(roundToOdd)>(source, target, count);
  });
  if (!rounded) castItems(from, Type::Float32, source, target, count);
}

// At most kChunk items, between types that have no direct loop and are not both complex.
void castChunk(DType from, DType to, const char* source, char* target, Index count) {
  alignas(16) char between[kChunk * sizeof(double)];
  const Extent run = {1, count};
  if (from.isComplex() && to == Type::Bool) {
    castItems(from.real(), to, source, between, 2 * count);
    castItems(Type::UInt16, to, between, target, count);
  } else if (from.isComplex()) {
    const Index part = from.real().itemsize();
    copyPlane(flatPlane(between, run, part), {const_cast<char*>(source), 0, 2 * part}, run, part);
    castItems(from.real(), to, between, target, count);
  } else if (to.isComplex()) {
    const Index part = to.real().itemsize();
    char zero[sizeof(double)] = {};
    castItems(from, to.real(), source, between, count);
    copyPlane({target, 0, 2 * part}, flatPlane(between, run, part), run, part);
    copyPlane({target + part, 0, 2 * part}, {zero, 0, 0}, run, part);
  } else {
    castToOddFloat(from, source, between, count);
    castItems(Type::Float32, to, between, target, count);
  }
}

}  // namespace

void castItems(DType from, DType to, const char* source, char* target, Index count) {
  if (const CastLoop loop = kDirect[from.id()][to.id()]) return loop(source, target, count);
  if (from.isComplex() && to.isComplex()) return castItems(from.real(), to.real(), source, target, 2 * count);
  for (Index done = 0; done < count; done += kChunk) {
    castChunk(from, to, source + done * from.itemsize(), target + done * to.itemsize(), std::min(kChunk, count - done));
  }
}

}  // namespace nd::kernels
