#include "kernels/random/pcg64.h"

#include <vector>

namespace nd::kernels::random {
namespace {

constexpr std::size_t kPoolWords = 4;
using Pool = std::array<std::uint32_t, kPoolWords>;

std::uint32_t folded(std::uint32_t word) { return word ^ word >> 16; }

// A hash whose constant moves on with each use.
struct RollingHash {
  std::uint32_t constant;
  std::uint32_t multiplier;

  std::uint32_t operator()(std::uint32_t word) {
    word ^= constant;
    constant *= multiplier;
    return folded(word * constant);
  }
};

// O'Neill's seed_seq_fe, on which SeedSequence is built: every bit of the input reaches every bit of the pool.
Pool pooled(std::span<const std::uint32_t> words) {
  RollingHash hash = {0x43b0d7e5, 0x931e8875};
  Pool pool;
  for (std::size_t i = 0; i < kPoolWords; ++i) pool[i] = hash(words[i]);
  for (std::size_t source = 0; source < words.size(); ++source) {
    for (std::size_t target = 0; target < kPoolWords; ++target) {
      if (target == source) continue;
      const std::uint32_t hashed = hash(source < kPoolWords ? pool[source] : words[source]);
      pool[target] = folded(0xca01f9dd * pool[target] - 0x4973f715 * hashed);
    }
  }
  return pool;
}

}  // namespace

Pcg64::Pcg64(std::span<const std::uint32_t> entropy, std::span<const std::uint32_t> spawnKey) {
  std::vector<std::uint32_t> words(entropy.begin(), entropy.end());
  while (words.size() < kPoolWords) words.push_back(0);
  for (const std::uint32_t word : spawnKey) words.push_back(word);
  const Pool pool = pooled(words);

  RollingHash hash = {0x8b51f9dd, 0x58f38ded};
  const auto draw = [&] {
    Pool drawn;
    for (std::size_t i = 0; i < kPoolWords; ++i) drawn[i] = hash(pool[i]);
    return std::bit_cast<Wide>(drawn);
  };
  const Wide start = draw();
  const Wide stream = draw();
  increment_ = stream + stream + Wide{0, 1};
  state_ = increment_ + start;
  next64();
}

// Brown's method: a step is an affine map, and squaring it doubles the distance.
void Pcg64::advance(std::uint64_t steps) {
  Wide multiplier = kMultiplier;
  Wide addend = increment_;
  for (; steps > 0; steps >>= 1) {
    if ((steps & 1) != 0) state_ = state_ * multiplier + addend;
    addend = addend * multiplier + addend;
    multiplier = multiplier * multiplier;
  }
}

}  // namespace nd::kernels::random
