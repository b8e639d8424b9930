// The expected values are NumPy's: the last of kCount samples from default_rng(7), which depends on all before it.
#include "ops/common/literals.h"
#include "ops/random/distributions.h"
#include "ops/random/integers.h"
#include "ops/random/sampling.h"
#include "support.h"

namespace nd::test {
namespace {

using random::Pcg64;

// Odd, and enough for several threads.
constexpr Index kCount = 100001;
const random::Size kSize = Shape{kCount};

double lastOf(FunctionRef<Tensor(Pcg64&)> draw) {
  const std::uint32_t seed[] = {7};
  Pcg64 bits(seed, {});
  return valuesOf(draw(bits)).back();
}

template <auto kDistribution, class... Parameters>
double lastSample(Parameters... parameters) {
  return lastOf([&](Pcg64& bits) { return kDistribution(bits, weakFloat(parameters)..., kSize); });
}

// The logarithms and powers of one C library round differently from another's.
doctest::Approx about(double value) { return doctest::Approx(value).epsilon(1e-14); }

}  // namespace

TEST_CASE("uniform samples are NumPy's, though threads share them out") {
  CHECK(lastOf([](Pcg64& bits) { return random::random(bits, kSize, Type::Float64, {}); }) == 0.6944706491282112);
  CHECK(lastOf([](Pcg64& bits) { return random::random(bits, kSize, Type::Float32, {}); }) == 0.6512894034385681);
  CHECK(lastSample<random::uniform>(1, 3) == 2.388941298256422);
}

TEST_CASE("continuous distributions are NumPy's") {
  CHECK(lastSample<random::normal>(0, 1) == about(-0.10758663048733191));
  CHECK(lastSample<random::exponential>(2) == about(0.832556001539501));
  CHECK(lastSample<random::gamma>(0.5, 2) == about(0.07030659832411457));
  CHECK(lastSample<random::beta>(0.5, 3) == about(0.007991720537208032));
}

TEST_CASE("counts are NumPy's, by the methods for small and for large means") {
  CHECK(lastSample<random::binomial>(10, 0.25) == 3);
  CHECK(lastSample<random::binomial>(1000, 0.25) == 267);
  CHECK(lastSample<random::poisson>(3) == 7);
  CHECK(lastSample<random::poisson>(50) == 50);
}

TEST_CASE("integers are NumPy's") {
  const auto lastWithin = [](std::int64_t bound, DType dtype) {
    return lastOf([&](Pcg64& bits) {
      return random::integers(bits, weakInteger(-bound), weakInteger(bound), kSize, dtype, false);
    });
  };
  CHECK(lastWithin(100, Type::Int8) == -79);
  CHECK(lastWithin(std::int64_t{1} << 40, Type::Int64) == 427645479955.0);
}

TEST_CASE("permutations and choices of few or many are NumPy's") {
  const Tensor population = weakInteger(kCount);
  const auto lastChosen = [&](Index count) {
    return lastOf([&](Pcg64& bits) { return random::choice(bits, population, Shape{count}, false, {}, 0, true); });
  };
  CHECK(lastOf([&](Pcg64& bits) { return random::permutation(bits, population, 0); }) == 84619);
  CHECK(lastChosen(500) == 48102);
  CHECK(lastChosen(kCount / 2) == 94491);
}

}  // namespace nd::test
