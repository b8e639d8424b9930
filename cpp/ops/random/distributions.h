// The table of the distributions of one number, which serves Generator and RandomState alike.
#pragma once

#include <array>
#include <span>

#include "ops/random/parameters.h"

namespace nd::random {

inline constexpr int kMostParameters = 3;

// What the sampler's number is: the sample, the same as an int64, or the sample's logarithm.
enum class Yield : std::uint8_t { Real, Count, Logarithm };

struct Distribution {
  const char* name;
  const char* parameters;  // With their defaults, as in the signature of an export.
  std::array<Range, kMostParameters> ranges;
  double (*sample)(Source& bits, double, double, double);
  Yield yield = Yield::Real;
  // Throws if the parameters do not go together.
  void (*check)(bool isLegacy, double, double, double) = nullptr;
  // If the sampler only scales and shifts a standard sample: the loop that gives many of those.
  void (*fill)(Source& bits, std::span<double> samples) = nullptr;

  int parameterCount() const;
  std::string_view parameterName(int index) const;
  // Its parameters are then two bounds, where those of the others with a `fill` are a shift and a scale.
  bool isUniform() const;
};

std::span<const Distribution> distributions();
// The name must be in the table.
const Distribution& distributionNamed(std::string_view name);

}  // namespace nd::random
