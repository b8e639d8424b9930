// A generator's state lives in JavaScript, where it needs no disposing. Each function takes it and returns the next
// one beside its samples, so a call that fails leaves the generator as it was.
#include "bindings/exports.h"
#include "ops/random/distributions.h"
#include "ops/random/integers.h"
#include "ops/random/multivariate.h"
#include "ops/random/sampling.h"

namespace nd::bindings {

using random::Pcg64;

namespace {

std::vector<std::uint32_t> wordsOf(const std::vector<double>& numbers) { return {numbers.begin(), numbers.end()}; }

}  // namespace

template <>
struct Argument<Pcg64> : Accepting<kNeverTensor, Tag::List> {
  static Pcg64 read(Reader& reader) {
    const std::vector<double> numbers = Argument<std::vector<double>>::read(reader);
    Pcg64::Words words = {};
    std::copy_n(numbers.begin(), std::min(numbers.size(), words.size()), words.begin());
    return Pcg64(words);
  }
};

namespace {

template <auto kFunction>
constexpr auto kDrawing = nullptr;

template <class... Args, Tensor (*kFunction)(Pcg64&, Args...)>
constexpr auto kDrawing<kFunction> = +[](Pcg64 bits, Args... arguments) {
  Tensor samples = kFunction(bits, arguments...);
  return std::pair(std::move(samples), bits.words());
};

const Export kExports[] = {
    exported(
        "random.seed(entropy, spawnKey)",
        +[](const std::vector<double>& entropy, const std::vector<double>& spawnKey) {
          return Pcg64(wordsOf(entropy), wordsOf(spawnKey)).words();
        }),
    repeatable(R"(random.random(state, size=null, dtype="float64", out=null))", kDrawing<random::random>),
    exported(R"(random.standardNormal(state, size=null, dtype="float64", out=null))", kDrawing<random::standardNormal>),
    repeatable(R"(random.integers(state, low, high=null, size=null, dtype="int64", endpoint=false))",
               kDrawing<random::integers>),
    repeatable("random.uniform(state, low=0, high=1, size=null)", kDrawing<random::uniform>),
    exported("random.normal(state, loc=0, scale=1, size=null)", kDrawing<random::normal>),
    exported("random.lognormal(state, mean=0, sigma=1, size=null)", kDrawing<random::lognormal>),
    exported("random.exponential(state, scale=1, size=null)", kDrawing<random::exponential>),
    exported("random.gamma(state, shape, scale=1, size=null)", kDrawing<random::gamma>),
    exported("random.beta(state, a, b, size=null)", kDrawing<random::beta>),
    exported("random.binomial(state, n, p, size=null)", kDrawing<random::binomial>),
    exported("random.poisson(state, lam=1, size=null)", kDrawing<random::poisson>),
    exported("random.choice(state, a, size=null, replace=true, p=null, axis=0, shuffle=true)",
             kDrawing<random::choice>),
    exported(R"(random.multivariateNormal(state, mean, cov, size=null, checkValid="raise", tol=1e-8, method="svd"))",
             kDrawing<random::multivariateNormal>),
    exported("random.permutation(state, x, axis=0)", kDrawing<random::permutation>),
    exported("random.shuffle(state, x, axis=0)", kDrawing<random::shuffle>),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
