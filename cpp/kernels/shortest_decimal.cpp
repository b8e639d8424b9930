#include "kernels/shortest_decimal.h"

#include <algorithm>
#include <cmath>

namespace nd::kernels {
namespace {

// A whole number of up to 1,152 bits, which holds any float64 times the power of 5 that it needs.
class BigNumber {
 public:
  explicit BigNumber(std::uint64_t value) {
    limbs_[0] = static_cast<std::uint32_t>(value);
    limbs_[1] = static_cast<std::uint32_t>(value >> 32);
  }

  // These multiply and divide by 5^fives × 2^twos. A negative power counts as zero.
  void scale(int fives, int twos) {
    for (; fives > 0; fives -= kFivesPerStep) multiply(powerOfFive(fives));
    for (; twos > 0; twos -= kTwosPerStep) multiply(1U << std::min(twos, kTwosPerStep));
  }
  void shrink(int fives, int twos) {
    for (; fives > 0; fives -= kFivesPerStep) divide(powerOfFive(fives));
    for (; twos > 0; twos -= kTwosPerStep) divide(1U << std::min(twos, kTwosPerStep));
  }

  std::uint64_t low64() const { return std::uint64_t{limbs_[1]} << 32 | limbs_[0]; }
  // Whether no division has left a remainder.
  bool isExact() const { return isExact_; }

 private:
  static constexpr int kFivesPerStep = 13;
  static constexpr int kTwosPerStep = 31;

  static std::uint32_t powerOfFive(int wanted) {
    std::uint32_t power = 1;
    for (int i = std::min(wanted, kFivesPerStep); i > 0; --i) power *= 5;
    return power;
  }

  void multiply(std::uint32_t factor) {
    std::uint64_t carry = 0;
    for (int i = 0; i < size_; ++i, carry >>= 32) {
      carry += std::uint64_t{limbs_[i]} * factor;
      limbs_[i] = static_cast<std::uint32_t>(carry);
    }
    if (carry != 0) limbs_[size_++] = static_cast<std::uint32_t>(carry);
  }

  void divide(std::uint32_t divisor) {
    std::uint64_t rest = 0;
    for (int i = size_ - 1; i >= 0; --i) {
      rest = rest << 32 | limbs_[i];
      limbs_[i] = static_cast<std::uint32_t>(rest / divisor);
      rest -= std::uint64_t{limbs_[i]} * divisor;
    }
    if (size_ > 2 && limbs_[size_ - 1] == 0) --size_;
    isExact_ = isExact_ && rest == 0;
  }

  std::uint32_t limbs_[36];
  int size_ = 2;
  bool isExact_ = true;
};

struct Floor {
  std::uint64_t value;
  bool isExact;
};

// Of count × 2^twos / 10^tens. The multiplications come first, so that rounding down each quotient loses nothing more.
[[gnu::noinline]] Floor floorOf(std::uint64_t count, int twos, int tens) {
  BigNumber number(count);
  number.scale(-tens, twos - tens);
  number.shrink(tens, tens - twos);
  return {number.low64(), number.isExact()};
}

}  // namespace

Decimal shortestDecimal(double magnitude, DType dtype) {
  const int precision = dtype.info().digits;
  const int lowestExponent = 3 - (1 << (dtype.info().exponentBits - 1));
  const int exponent = std::max(std::ilogb(magnitude) + 1, lowestExponent);
  // In quarters of the last bit, the halfway points to both neighbours are whole. Below a power of two it is nearer.
  const int twos = exponent - precision - 2;
  const auto quarters = static_cast<std::uint64_t>(std::scalbn(magnitude, -twos));
  const bool isPowerOfTwo = quarters == std::uint64_t{2} << precision && exponent > lowestExponent;
  // A quarter is from 10 to 100 of this decimal unit, so the counts fit in 64 bits and have a digit to spare.
  int tens = static_cast<int>(std::floor(twos * 0.30102999566398120)) - 1;
  const Floor exact = floorOf(quarters, twos, tens);
  const Floor below = floorOf(quarters - (isPowerOfTwo ? 1 : 2), twos, tens);
  const Floor above = floorOf(quarters + 2, twos, tens);

  // The counts from `low` to `high` round to the float. A halfway point goes to the float that is even.
  const bool isEven = quarters % 8 == 0;
  std::uint64_t low = below.value + (below.isExact && isEven ? 0 : 1);
  std::uint64_t high = above.value - (above.isExact && !isEven ? 1 : 0);
  std::uint64_t unit = 1;
  for (; (low + 9) / 10 <= high / 10; ++tens) {
    low = (low + 9) / 10;
    high /= 10;
    unit *= 10;
  }
  const std::uint64_t digits = exact.value / unit;
  const std::uint64_t twiceRest = 2 * (exact.value - digits * unit);
  const bool roundsUp = twiceRest > unit || (twiceRest == unit && (!exact.isExact || digits % 2 == 1));
  return {std::clamp(digits + (roundsUp ? 1 : 0), low, high), tens};
}

}  // namespace nd::kernels
