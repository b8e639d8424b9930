#include "kernels/random/twister.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nd::kernels::random {
namespace {

constexpr std::uint32_t kTopBit = 0x80000000;

std::uint32_t scrambled(std::uint32_t word, std::uint32_t multiplier) { return (word ^ word >> 30) * multiplier; }

[[gnu::always_inline]] inline std::uint32_t tempered(std::uint32_t word) {
  word ^= word >> 11;
  word ^= word << 7 & 0x9d2c5680;
  word ^= word << 15 & 0xefc60000;
  return word ^ word >> 18;
}

[[gnu::always_inline]] inline double unitOf(std::uint32_t high, std::uint32_t low) {
  return (static_cast<std::int32_t>(high >> 5) * 0x1p26 + static_cast<std::int32_t>(low >> 6)) * 0x1p-53;
}

// Whether the polar method keeps a point, and what it multiplies the coordinates by, given the square of its radius.
bool isInDisc(double square) { return square < 1 && square != 0; }
double stretchOf(double square) { return std::sqrt(-2 * std::log(square) / square); }

constexpr std::size_t kBlock = 256;

}  // namespace

void Twister::seed(State& state, std::uint32_t word) {
  state = {{word}, kWords, 0, 0};
  for (std::uint32_t i = 1; i < kWords; ++i) state.key[i] = scrambled(state.key[i - 1], 1812433253) + i;
}

// Two passes round the key, of which the first adds the words.
void Twister::seed(State& state, std::span<const std::uint32_t> words) {
  seed(state, 19650218);
  Key& key = state.key;
  const std::size_t firstPass = std::max<std::size_t>(kWords, words.size());
  for (std::size_t step = 0; step < firstPass + kWords - 1; ++step) {
    const auto i = static_cast<std::uint32_t>(step % (kWords - 1) + 1);
    const auto j = static_cast<std::uint32_t>(step % words.size());
    key[i] ^= scrambled(key[i - 1], step < firstPass ? 1664525 : 1566083941);
    key[i] += step < firstPass ? words[j] + j : 0 - i;
    if (i == kWords - 1) key[0] = key[i];
  }
  key[0] = kTopBit;
}

Twister::Twister(State& saved)
    : saved_(saved),
      key_(&saved.key),
      position_(saved.position),
      hasSpareNormal_(saved.hasSpareNormal != 0),
      spareNormal_(saved.spareNormal) {}

void Twister::save() {
  if (key_ == &twisted_) saved_.key = twisted_;
  saved_.position = position_;
  saved_.hasSpareNormal = hasSpareNormal_ ? 1 : 0;
  saved_.spareNormal = spareNormal_;
}

[[gnu::noinline]] void Twister::twist() {
  if (key_ != &twisted_) twisted_ = *key_;
  key_ = &twisted_;
  position_ = 0;
  constexpr std::uint32_t kReach = 397;
  const auto renew = [this](std::uint32_t i, std::uint32_t next, std::uint32_t far) {
    const std::uint32_t joined = (twisted_[i] & kTopBit) | (twisted_[next] & ~kTopBit);
    twisted_[i] = twisted_[far] ^ joined >> 1 ^ ((0 - (joined & 1)) & 0x9908b0df);
  };
  // Split where the indices wrap round, so that the loops vectorise.
  for (std::uint32_t i = 0; i < kWords - kReach; ++i) renew(i, i + 1, i + kReach);
  for (std::uint32_t i = kWords - kReach; i < kWords - 1; ++i) renew(i, i + 1, i + kReach - kWords);
  renew(kWords - 1, 0, kReach - 1);
}

[[gnu::always_inline]] inline std::uint32_t Twister::nextWord() {
  if (position_ >= kWords) twist();
  return tempered((*key_)[position_++]);
}

std::uint32_t Twister::next32() { return nextWord(); }

[[gnu::noinline]] double Twister::unit() {
  const std::uint32_t high = nextWord();
  return unitOf(high, nextWord());
}

double Twister::normal() {
  hasSpareNormal_ = !hasSpareNormal_;
  if (!hasSpareNormal_) return std::exchange(spareNormal_, 0);
  while (true) {
    const double x = 2 * unit() - 1;
    const double y = 2 * unit() - 1;
    const double square = x * x + y * y;
    if (!isInDisc(square)) continue;
    const double stretch = stretchOf(square);
    spareNormal_ = stretch * x;
    return stretch * y;
  }
}

[[gnu::noinline]] void Twister::fillWords(std::span<std::uint32_t> words) {
  while (!words.empty()) {
    if (position_ >= kWords) twist();
    const auto run = std::span(*key_).subspan(position_, std::min<std::size_t>(words.size(), kWords - position_));
    std::ranges::transform(run, words.begin(), tempered);
    position_ += run.size();
    words = words.subspan(run.size());
  }
}

[[gnu::noinline]] void Twister::fillUnits(std::span<double> samples) {
  std::uint32_t words[2 * kBlock];
  while (!samples.empty()) {
    const std::size_t count = std::min(samples.size(), kBlock);
    fillWords({words, 2 * count});
    for (std::size_t i = 0; i < count; ++i) samples[i] = unitOf(words[2 * i], words[2 * i + 1]);
    samples = samples.subspan(count);
  }
}

void Twister::fillNormals(std::span<double> samples) {
  while (!samples.empty()) {
    if (hasSpareNormal_ || samples.size() == 1) {
      samples[0] = normal();
      samples = samples.subspan(1);
      continue;
    }
    // A point gives at most two samples, so this draws none too many. The points that are kept move to the front.
    const std::span<double> points = samples.first(std::min(samples.size() / 2, kBlock) * 2);
    fillUnits(points);
    double squares[kBlock];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < points.size(); i += 2) {
      const double x = 2 * points[i] - 1;
      const double y = 2 * points[i + 1] - 1;
      points[2 * kept] = y;
      points[2 * kept + 1] = x;
      squares[kept] = x * x + y * y;
      kept += isInDisc(squares[kept]) ? 1 : 0;
    }
    for (std::size_t i = 0; i < kept; ++i) {
      const double stretch = stretchOf(squares[i]);
      points[2 * i] *= stretch;
      points[2 * i + 1] *= stretch;
    }
    samples = samples.subspan(2 * kept);
  }
}

}  // namespace nd::kernels::random
