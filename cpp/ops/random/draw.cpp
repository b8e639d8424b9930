#include "ops/random/draw.h"

#include <utility>

#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"

namespace nd::random {
namespace {

// From this many samples on, it is faster to draw standard ones and scale them with ufuncs.
constexpr Index kManySamples = 128;

// The name is looked up only for an error.
double checkedNumber(const Distribution& distribution, int index, double number) {
  const Range range = distribution.ranges[index];
  if (!isWithin(number, range)) requireWithin(number, range, distribution.parameterName(index));
  return number;
}

// Steps through the values of a parameter, or stays at its only one.
struct Cursor {
  const double* value;
  Index step;

  [[gnu::always_inline]] double next() { return *std::exchange(value, value + step); }
};

// One parameter, checked.
class Column {
 public:
  void read(const Distribution& distribution, int index, const Parameter& given) {
    if (given.tensor)
      tensor_ = realParameter(*given.tensor, distribution.parameterName(index), distribution.ranges[index]);
    else
      number_ = checkedNumber(distribution, index, given.number);
  }

  Tensor tensor() const { return tensor_ ? *tensor_ : Tensor::scalar(number_); }

  // Its value for each element of a shape, in C order.
  Cursor spreadOver(const Shape& shape) {
    if (!tensor_) return {&number_, 0};
    const bool varies = tensor_->size() != 1;
    if (varies) tensor_ = contiguous(tensor_->broadcast(shape));
    return {tensor_->items<double>().data(), varies ? 1 : 0};
  }

 private:
  double number_ = 0;
  MaybeTensor tensor_;
};

[[gnu::always_inline]] inline std::array<Cursor, kMostParameters> spreadAll(Column* columns, const Shape& shape) {
  return {columns[0].spreadOver(shape), columns[1].spreadOver(shape), columns[2].spreadOver(shape)};
}

void drawScaled(Source& bits, const Distribution& distribution, std::span<const Column> columns,
                const Tensor& samples) {
  distribution.fill(bits, samples.items<double>());
  if (columns.empty()) return;
  const Tensor origin = columns.front().tensor();
  const Tensor last = columns.back().tensor();
  applyInto<"multiply">(samples, distribution.isUniform() ? apply<"subtract">(last, origin) : last, samples);
  if (columns.size() > 1) applyInto<"add">(samples, origin, samples);
}

}  // namespace

double drawOne(Source& bits, const Distribution& distribution, std::span<const Parameter> parameters) {
  // Another exponential function than that of `draw` would round differently.
  if (distribution.yield == Yield::Logarithm) return draw(bits, distribution, parameters, {}).items<double>()[0];
  double values[kMostParameters] = {};
  for (int i = 0; i < std::ssize(parameters); ++i) values[i] = checkedNumber(distribution, i, parameters[i].number);
  if (distribution.check != nullptr) distribution.check(bits.isLegacy(), values[0], values[1], values[2]);
  return distribution.sample(bits, values[0], values[1], values[2]);
}

Tensor draw(Source& bits, const Distribution& distribution, std::span<const Parameter> parameters, const Size& size) {
  Column columns[kMostParameters];
  Shape ownShape;
  for (int i = 0; i < std::ssize(parameters); ++i) {
    columns[i].read(distribution, i, parameters[i]);
    if (parameters[i].tensor) ownShape = broadcastShapes(ownShape, parameters[i].tensor->shape());
  }
  const bool isCount = distribution.yield == Yield::Count;
  Tensor samples = Tensor::empty(sampleShape(size, ownShape), isCount ? Type::Int64 : Type::Float64);

  if (distribution.check != nullptr) {
    auto [a, b, c] = spreadAll(columns, ownShape);
    for (Index left = checkedCount(ownShape, 1); left > 0; --left)
      distribution.check(bits.isLegacy(), a.next(), b.next(), c.next());
  }
  if (distribution.fill != nullptr && samples.size() >= kManySamples) {
    drawScaled(bits, distribution, {columns, parameters.size()}, samples);
  } else {
    auto [a, b, c] = spreadAll(columns, samples.shape());
    for (double& sample : samples.items<double>()) {
      const double value = distribution.sample(bits, a.next(), b.next(), c.next());
      sample = isCount ? std::bit_cast<double>(countOf(value)) : value;
    }
  }
  return distribution.yield == Yield::Logarithm ? applyInto<"exp">(samples, samples) : samples;
}

}  // namespace nd::random
