#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace nd::kernels::random {

// Wrapping arithmetic on 128 bits. In wasm, a product of __int128 is a library call.
struct Wide {
  std::uint64_t high;
  std::uint64_t low;

  static Wide product(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t kLowHalf = 0xffffffff;
    const std::uint64_t first = (a >> 32) * (b & kLowHalf) + ((a & kLowHalf) * (b & kLowHalf) >> 32);
    const std::uint64_t second = (a & kLowHalf) * (b >> 32) + (first & kLowHalf);
    return {(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
  }
  Wide operator+(Wide other) const { return {high + other.high + (low + other.low < low ? 1 : 0), low + other.low}; }
  Wide operator*(Wide other) const {
    const Wide lows = product(low, other.low);
    return {lows.high + high * other.low + low * other.high, lows.low};
  }
};

// O'Neill's PCG XSL RR 128/64, handing out its bits as NumPy does.
class Pcg64 {
 public:
  // All that a generator remembers, for JavaScript to keep between calls.
  using Words = std::array<std::int32_t, 10>;

  explicit Pcg64(const Words& words) { *this = std::bit_cast<Pcg64>(words); }
  // Seeded through NumPy's SeedSequence. The spawn key tells the children of one seed apart.
  Pcg64(std::span<const std::uint32_t> entropy, std::span<const std::uint32_t> spawnKey);
  Words words() const { return std::bit_cast<Words>(*this); }

  [[gnu::always_inline]] std::uint64_t next64() {
    state_ = state_ * kMultiplier + increment_;
    return std::rotr(state_.high ^ state_.low, static_cast<int>(state_.high >> 58));
  }

  // The low half of an output, and the next time its high half.
  [[gnu::always_inline]] std::uint32_t next32() {
    hasSpare_ ^= 1;
    if (hasSpare_ == 0) return spare_;
    const std::uint64_t bits = next64();
    spare_ = bits >> 32;
    return static_cast<std::uint32_t>(bits);
  }

  // Uniform on [0, 1).
  template <class T = double>
  [[gnu::always_inline]] T unit() {
    if constexpr (sizeof(T) == 4) return static_cast<T>(static_cast<std::int32_t>(next32() >> 8)) * 0x1p-24F;
    return static_cast<T>(static_cast<std::int64_t>(next64() >> 11)) * static_cast<T>(0x1p-53);
  }

  // As if next64 had been called this many times.
  void advance(std::uint64_t steps);

 private:
  static constexpr Wide kMultiplier = {0x2360ed051fc65da4, 0x4385df649fccf645};

  Wide state_ = {};
  Wide increment_ = {};
  std::uint32_t hasSpare_ = 0;
  std::uint32_t spare_ = 0;
};

}  // namespace nd::kernels::random
