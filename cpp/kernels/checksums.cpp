#include "kernels/checksums.h"

#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
// xxHash's wasm SIMD path would include Emscripten's NEON header inside extern "C", where it does not compile.
#undef __wasm_simd128__
#include <xxhash.h>

#include "core/item.h"

namespace nd::kernels {
namespace {

constexpr int kSlices = 16;
using CrcTables = std::array<std::array<std::uint32_t, 256>, kSlices>;

// Table n holds the CRC of a byte followed by n zeros. The tables are made on first use, to save 16 kB of download.
[[gnu::noinline]] void fillCrcTables(CrcTables& tables) {
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
      table[byte] = crc;
    }
  }
}

}  // namespace

std::uint32_t crc32(std::string_view bytes, std::uint32_t before) {
  static CrcTables tables;
  if (tables[0][1] == 0) fillCrcTables(tables);
  std::uint32_t crc = ~before;
  for (; bytes.size() >= kSlices; bytes.remove_prefix(kSlices)) {
    const std::uint32_t first = crc ^ loadItem<std::uint32_t>(bytes.data());
    crc = 0;
#pragma clang loop unroll(full)
    for (int i = kSlices - 1; i >= 0; --i) {
      crc ^= tables[kSlices - 1 - i][static_cast<std::uint8_t>(i < 4 ? first >> (8 * i) : bytes[i])];
    }
  }
  for (const char byte : bytes) crc = (crc >> 8) ^ tables[0][static_cast<std::uint8_t>(crc ^ byte)];
  return ~crc;
}

std::array<std::uint64_t, 2> xxh3(FunctionRef<std::optional<std::string_view>()> next) {
  XXH3_state_t state;
  XXH3_INITSTATE(&state);
  XXH3_128bits_reset(&state);
  while (const std::optional<std::string_view> bytes = next())
    XXH3_128bits_update(&state, bytes->data(), bytes->size());
  const XXH128_hash_t hash = XXH3_128bits_digest(&state);
  return {hash.high64, hash.low64};
}

}  // namespace nd::kernels
