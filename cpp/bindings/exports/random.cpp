// The state of a stream lives in JavaScript, where it needs no disposing, and a call that fails leaves it as it was.
// Each function takes it first. A Generator's is a list of words, so that a recipe can repeat the call.
// A RandomState's is too long for that: it is a tensor, which is changed once the call has succeeded.
#include "bindings/exports.h"
#include "ops/random/draw.h"
#include "ops/random/integers.h"
#include "ops/random/multivariate.h"
#include "ops/random/sampling.h"
#include "ops/random/standard.h"
#include "runtime/error.h"

namespace nd::bindings {

using kernels::random::Pcg64;
using kernels::random::Twister;
using random::Distribution;
using random::Parameter;
using random::Source;

namespace {

struct State {
  Pcg64::Words words = {};
  MaybeTensor twister;
};

// A bound of `integers`, which may be 2^64.
struct Bound : Tensor {};

}  // namespace

template <>
struct Argument<State> : Accepting<kNeverTensor, Tag::List, Tag::Tensor> {
  [[gnu::noinline]] static State read(Reader& reader) {
    State state;
    if (reader.peek() == Tag::Tensor) {
      state.twister = Argument<Tensor>::read(reader);
      return state;
    }
    reader.skip();  // The tag of the list,
    reader.skip();  // and its length.
    for (std::int32_t& word : state.words) {
      reader.skip();
      word = reader.integer();
    }
    return state;
  }
};

// A bigint a little above 2^64 would be rounded down to it, so it is replaced by a number that is clearly too large.
template <>
struct Argument<Bound> : Argument<Tensor> {
  [[gnu::noinline]] static Bound read(Reader& reader) {
    if (reader.peek() != Tag::BigInt) return {Argument<Tensor>::read(reader)};
    Reader again = reader;
    const AnyInteger exact = Argument<AnyInteger>::read(again);
    const Tensor bound = Argument<Tensor>::read(reader);
    const bool wasRounded = bound.dtype() == Type::Float64 && exact.nearest == 0x1p64 && exact.value % (1LL << 32) != 0;
    return {wasRounded ? Tensor::scalar(0x1p65) : bound};
  }
};

namespace {

// Where JavaScript finds a Generator's state after a call. That costs far less than a list among the results.
Pcg64::Words nextState;

Twister::State& twisterIn(const Tensor& tensor) { return *reinterpret_cast<Twister::State*>(tensor.data()); }

// The bits of one call.
class Stream {
 public:
  [[gnu::noinline]] explicit Stream(const State& state) : bits{Pcg64(state.words)}, state_(state) {
    if (state.twister) bits.twister = &twister_.emplace(twisterIn(*state.twister));
  }

  // For a call that gives a plain number, which gets no recipe. Its write needs no announcing, since no recipe ever
  // depends on the state.
  void finish() {
    if (twister_)
      twister_->save();
    else
      nextState = bits.pcg.words();
  }

  // Announcing the write also keeps the samples from getting a recipe.
  [[gnu::noinline]] Tensor finish(Tensor samples) {
    if (twister_) requireWritable(*state_.twister);
    finish();
    return samples;
  }

  Source bits;

 private:
  const State& state_;
  std::optional<Twister> twister_;
};

template <auto kFunction>
constexpr auto kDrawing = nullptr;

template <class... Args, Tensor (*kFunction)(Source&, Args...)>
constexpr auto kDrawing<kFunction> = +[](const State& state, Args... arguments) {
  Stream stream(state);
  return stream.finish(kFunction(stream.bits, arguments...));
};

Tensor integers(Source& bits, const Bound& low, const std::optional<Bound>& high, const random::Size& size, DType dtype,
                bool endpoint) {
  return random::integers(bits, low, high, size, dtype, endpoint);
}

std::vector<std::uint32_t> wordsOf(const std::vector<double>& numbers) { return {numbers.begin(), numbers.end()}; }

Tensor seededTwister(const std::vector<double>& words, bool isList) {
  Tensor state = Tensor::empty({sizeof(Twister::State) / sizeof(std::uint32_t)}, Type::UInt32);
  isList ? Twister::seed(twisterIn(state), wordsOf(words))
         : Twister::seed(twisterIn(state), static_cast<std::uint32_t>(words[0]));
  return state;
}

const Export kExports[] = {
    exported(
        "random.seedPcg(entropy, spawnKey)",
        +[](const std::vector<double>& entropy, const std::vector<double>& spawnKey) {
          return Pcg64(wordsOf(entropy), wordsOf(spawnKey)).words();
        }),
    exported(
        "random.nextState()", +[] { return reinterpret_cast<std::uintptr_t>(&nextState); }),
    exported("random.seedTwister(words, isList)", seededTwister),
    repeatable("random.random(state, size=null, dtype=null, out=null)", kDrawing<random::random>),
    exported("random.standardNormal(state, size=null, dtype=null, out=null)", kDrawing<random::standardNormal>),
    exported("random.standardExponential(state, size=null, dtype=null, method=null, out=null)",
             kDrawing<random::standardExponential>),
    exported("random.standardGamma(state, shape, size=null, dtype=null, out=null)", kDrawing<random::standardGamma>),
    repeatable(R"(random.integers(state, low, high=null, size=null, dtype="int64", endpoint=false))",
               kDrawing<integers>),
    exported("random.tomaxint(state, size=null)", kDrawing<random::tomaxint>),
    exported("random.choice(state, a, size=null, replace=true, p=null, axis=0, shuffle=true)",
             kDrawing<random::choice>),
    exported("random.permutation(state, x, axis=0)", kDrawing<random::permutation>),
    exported("random.shuffle(state, x, axis=0)", kDrawing<random::shuffle>),
    exported("random.permuted(state, x, axis=null, out=null)", kDrawing<random::permuted>),
    exported(R"(random.multivariateNormal(state, mean, cov, size=null, checkValid="raise", tol=1e-8, method="svd"))",
             kDrawing<random::multivariateNormal>),
    exported("random.dirichlet(state, alpha, size=null)", kDrawing<random::dirichlet>),
    exported("random.multinomial(state, n, pvals, size=null)", kDrawing<random::multinomial>),
    exported(R"(random.multivariateHypergeometric(state, colors, nsample, size=null, method="marginals"))",
             kDrawing<random::multivariateHypergeometric>),
};
const Family kFamily(kExports);

// With numbers as parameters and no size, the sample is a number, or a bigint if it is no safe integer.
void runDistribution(const void* target, Reader& reader, Writer& writer) {
  const Distribution& distribution = *static_cast<const Distribution*>(target);
  const auto state = readParameter<State>(reader);
  Parameter slots[random::kMostParameters];
  const std::span<Parameter> parameters(slots, distribution.parameterCount());
  bool isPlain = true;
  for (Parameter& parameter : parameters) {
    reader.startParameter();
    if (reader.peek() == Tag::Number) {
      parameter.number = Argument<double>::read(reader);
    } else {
      parameter.tensor = Argument<Tensor>::read(reader);
      isPlain = false;
    }
  }
  const auto size = readParameter<random::Size>(reader);
  Stream stream(state);
  if (size || !isPlain) return write(writer, stream.finish(draw(stream.bits, distribution, parameters, size)));
  const double sample = drawOne(stream.bits, distribution, parameters);
  stream.finish();
  if (distribution.yield == random::Yield::Count && sample >= 0x1p53) return write(writer, random::countOf(sample));
  write(writer, sample);
}

// Every row of the table of distributions is an export, with the state before its parameters and a size after them.
std::span<const Export> exportDistributions() {
  // An array is a list as the state or the size, and a tensor as a parameter.
  static constexpr const char* kDepths[] = {"99", "909", "9009", "90009"};
  const std::span<const Distribution> rows = random::distributions();
  static std::vector<std::string> signatures(rows.size());
  static std::vector<Export> exports(rows.size());
  for (std::size_t i = 0; const Distribution& row : rows) {
    const int count = row.parameterCount();
    signatures[i] = format("random.{}(state, {}{}size=null)", row.name, row.parameters, count > 0 ? ", " : "");
    exports[i] = {signatures[i], kDepths[count], &row, runDistribution, row.isUniform()};
    ++i;
  }
  return exports;
}

const Family kDistributions(exportDistributions());

}  // namespace
}  // namespace nd::bindings
