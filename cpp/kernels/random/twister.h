#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace nd::kernels::random {

// Matsumoto and Nishimura's MT19937. It reads a saved state in place, and changes that only in `save`.
class Twister {
 public:
  static constexpr std::uint32_t kWords = 624;
  using Key = std::array<std::uint32_t, kWords>;

  // All that a RandomState remembers. js/ops/random/twister-state.ts has the same layout.
  struct State {
    Key key;
    std::uint32_t position;
    std::uint32_t hasSpareNormal;
    double spareNormal;
  };

  // The authors' two ways of seeding: from one word, and from a list that is not empty.
  static void seed(State& state, std::uint32_t word);
  static void seed(State& state, std::span<const std::uint32_t> words);

  explicit Twister(State& saved);
  Twister(const Twister&) = delete;
  Twister& operator=(const Twister&) = delete;
  void save();

  std::uint32_t next32();
  double unit();
  // Marsaglia's polar method, which gives two normals at a time.
  double normal();

  // What as many calls of those would give, in vectorised loops.
  void fillWords(std::span<std::uint32_t> words);
  void fillUnits(std::span<double> samples);
  void fillNormals(std::span<double> samples);

 private:
  std::uint32_t nextWord();
  void twist();

  State& saved_;
  const Key* key_;  // The saved key until the first twist, which spares a small draw from copying it.
  std::uint32_t position_;
  bool hasSpareNormal_;
  double spareNormal_;
  Key twisted_;
};

}  // namespace nd::kernels::random
