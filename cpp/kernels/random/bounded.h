// Uniform integers, and orders made from them.
#pragma once

#include <span>

#include "kernels/random/source.h"
#include "runtime/index.h"

namespace nd::kernels::random {

// Draws from 0 to a bound, which is included: by Lemire's multiplication, or for a RandomState by masking.
class BoundedDraws {
 public:
  // Results of 1, 8 or 16 bits share 32-bit draws for as long as this object lasts.
  explicit BoundedDraws(Source& bits, int resultBits = 64) : bits_(bits), width_(resultBits < 32 ? resultBits : 32) {}

  std::uint64_t upTo(std::uint64_t bound);
  // Keeps as many bits as the bound has, and draws again if they exceed it.
  std::uint64_t maskedUpTo(std::uint64_t bound);
  // Writes low + upTo(bound) to `count` contiguous items, of any size.
  void fill(char* items, Index itemsize, Index count, std::uint64_t low, std::uint64_t bound);

 private:
  // The next `width_` bits, from the source or, if it is known to be that of a Generator, from its PCG.
  std::uint64_t nextPiece(auto& generator);
  template <class T, int kWidth>
  void fillNarrow(char* items, const char* end, std::uint32_t low, std::uint32_t choices);

  Source& bits_;
  int width_;
  std::uint64_t unused_ = 0;
  int unusedBits_ = 0;
};

// Fisher and Yates's shuffle, as NumPy's `shuffle` draws it.
void shuffle(Source& bits, std::span<std::int32_t> items);

// Different integers below `population`, as a Generator's `choice` draws them. `shuffles` makes every order equally
// likely.
void drawDistinct(Source& bits, std::int64_t population, bool shuffles, std::span<std::int64_t> chosen);

}  // namespace nd::kernels::random
