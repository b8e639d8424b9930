// The expected values are NumPy's: the last of kCount samples from default_rng(7), which depends on all before it.
#include "ops/common/literals.h"
#include "ops/creation/ranges.h"
#include "ops/random/draw.h"
#include "ops/random/integers.h"
#include "ops/random/multivariate.h"
#include "ops/random/sampling.h"
#include "ops/random/standard.h"
#include "support.h"

namespace nd::test {
namespace {

using kernels::random::Pcg64;
using kernels::random::Twister;
using random::Source;

// Odd, and enough for several threads.
constexpr Index kCount = 100001;
const random::Size kSize = Shape{kCount};

double lastOf(FunctionRef<Tensor(Source&)> draw) {
  const std::uint32_t seed[] = {7};
  Source bits = {{seed, {}}};
  return valuesOf(draw(bits)).back();
}

Tensor samplesOf(Source& bits, std::string_view name, const std::vector<random::Parameter>& parameters) {
  return random::draw(bits, random::distributionNamed(name), parameters, kSize);
}

double lastSample(std::string_view name, const std::vector<random::Parameter>& parameters) {
  return lastOf([&](Source& bits) { return samplesOf(bits, name, parameters); });
}

// The logarithms and powers of one C library round differently from another's.
doctest::Approx about(double value) { return doctest::Approx(value).epsilon(1e-14); }

}  // namespace

TEST_CASE("uniform samples are NumPy's, though threads share them out") {
  CHECK(lastOf([](Source& bits) { return random::random(bits, kSize, DType(Type::Float64), {}); }) ==
        0.6944706491282112);
  CHECK(lastOf([](Source& bits) { return random::random(bits, kSize, DType(Type::Float32), {}); }) ==
        0.6512894034385681);
  CHECK(lastSample("uniform", {{1}, {3}}) == 2.388941298256422);
}

TEST_CASE("continuous distributions are NumPy's") {
  CHECK(lastSample("normal", {{0}, {1}}) == about(-0.10758663048733191));
  CHECK(lastSample("exponential", {{2}}) == about(0.832556001539501));
  CHECK(lastSample("gamma", {{0.5}, {2}}) == about(0.07030659832411457));
  CHECK(lastSample("beta", {{0.5}, {3}}) == about(0.007991720537208032));
}

TEST_CASE("counts are NumPy's, by the methods for small and for large means") {
  CHECK(lastSample("binomial", {{10}, {0.25}}) == 3);
  CHECK(lastSample("binomial", {{1000}, {0.25}}) == 267);
  CHECK(lastSample("poisson", {{3}}) == 7);
  CHECK(lastSample("poisson", {{50}}) == 50);
}

TEST_CASE("integers are NumPy's") {
  const auto lastWithin = [](std::int64_t bound, DType dtype) {
    return lastOf([&](Source& bits) {
      return random::integers(bits, weakInteger(-bound), weakInteger(bound), kSize, dtype, false);
    });
  };
  CHECK(lastWithin(100, Type::Int8) == -79);
  CHECK(lastWithin(std::int64_t{1} << 40, Type::Int64) == 427645479955.0);
}

TEST_CASE("permutations and choices of few or many are NumPy's") {
  const Tensor population = weakInteger(kCount);
  const auto lastChosen = [&](Index count) {
    return lastOf([&](Source& bits) { return random::choice(bits, population, Shape{count}, false, {}, 0, true); });
  };
  CHECK(lastOf([&](Source& bits) { return random::permutation(bits, population, 0); }) == 84619);
  CHECK(lastChosen(500) == 48102);
  CHECK(lastChosen(kCount / 2) == 94491);
}

TEST_CASE("the distributions that index tables or vectors are NumPy's") {
  CHECK(lastSample("hypergeometric", {{200}, {300}, {50}}) == 19);
  const Tensor colors = iota(9);
  const auto lastColor = [&](const std::string& method) {
    return lastOf(
        [&](Source& bits) { return random::multivariateHypergeometric(bits, colors, 20, Shape{99}, method); });
  };
  CHECK(lastColor("marginals") == 4);
  CHECK(lastColor("count") == 5);
  CHECK(lastOf([&](Source& bits) { return random::dirichlet(bits, colors, Shape{99}); }) == about(0.17629770538432438));
}

TEST_CASE("a twister gives the samples of RandomState(7), and changes its state only when it is saved") {
  Twister::State state;
  Twister::seed(state, 7);
  const auto lastLegacy = [&](std::string_view name, bool saves) {
    Twister twister(state);
    Source bits = {Pcg64(Pcg64::Words{}), &twister};
    const double last = valuesOf(samplesOf(bits, name, {})).back();
    if (saves) twister.save();
    return last;
  };
  CHECK(lastLegacy("plainRandom", false) == 0.9993409873373731);
  CHECK(lastLegacy("plainNormal", true) == about(-0.040355389114829734));
  CHECK(lastLegacy("plainNormal", true) == about(-0.11127676851588326));
}

}  // namespace nd::test
