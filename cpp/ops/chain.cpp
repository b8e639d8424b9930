#include "ops/chain.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/composite_math.h"
#include "ops/copy.h"
#include "ops/literals.h"
#include "ops/selection.h"
#include "ops/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// Of each temporary. Less would fit the first-level cache, but would not repay the set-up of each step.
constexpr Index kRunBytes = 131072;

bool isInTables(const Step& step) {
  static constexpr std::string_view kOthers[] = {"where", "clip", "astype", "real", "imag", "round", "sinc"};
  return std::ranges::find(kOthers, step.name) == std::end(kOthers);
}

int decimalsOf(const Tensor* operand) {
  if (operand == nullptr) return 0;
  const bool isReal = operand->ndim() == 0 && (operand->dtype().isInteger() || operand->dtype().isFloat());
  const double value = isReal ? valueOf<double>(*operand) : NAN;
  if (value != std::trunc(value) || std::abs(value) > INT32_MAX) fail(ErrorKind::Type, "decimals must be an integer");
  return static_cast<int>(value);
}

// At most two positions along each axis: enough to find the dtype and layout of every step, and its errors.
Tensor miniatureOf(const Tensor& input) {
  if (input.ndim() == 0) return input;
  Shape shape = input.shape();
  for (Index& length : shape) length = std::min<Index>(length, 2);
  return input.view(shape, input.strides());
}

// Elements `first` and on of an input that `walk` broadcasts: a view if they are evenly spaced, or else a copy.
Tensor runOf(const Tensor& input, const Walk& walk, Index first, Index count) {
  const Index width = walk.columns().length;
  const Index stride = walk.columns().strides[0];
  if (first % width + count <= width) return input.view({count}, {stride}, walk.position(first)[0]);
  Tensor gathered = Tensor::empty({count}, input.dtype());
  for (Index done = 0; done < count;) {
    const Index at = first + done;
    Extent extent = {1, std::min(width - at % width, count - done)};
    if (extent.columns == width) {
      extent.rows = std::min((count - done) / width, walk.rows().length - at / width % walk.rows().length);
    }
    copyPlane(flatPlane(gathered.data() + done * input.itemsize(), extent, input.itemsize()),
              {input.data() + walk.position(at)[0], walk.rows().strides[0], stride}, extent, input.itemsize());
    done += extent.count();
  }
  return gathered;
}

}  // namespace

Chain::Chain(const std::vector<Tensor>& inputs, const std::vector<Step>& steps) : inputs_(inputs) {
  std::vector<Tensor> miniatures;
  for (const Tensor& input : inputs) {
    shape_ = broadcastShapes(shape_, input.shape());
    miniatures.push_back(miniatureOf(input));
  }
  for (const Step& step : steps) {
    links_.push_back({step, isInTables(step) ? &ufuncNamed(step.name) : nullptr});
    miniatures.push_back(evaluate(links_.back(), miniatures, nullptr));
  }
  plan(miniatures);
}

void Chain::plan(const std::vector<Tensor>& miniatures) {
  const Tensor& result = miniatures.back();
  dtype_ = result.dtype();
  checkedCount(shape_, dtype_.itemsize());
  naturalOrder_.resize(shape_.size());
  std::iota(naturalOrder_.begin(), naturalOrder_.end(), 0);
  std::ranges::sort(naturalOrder_, std::greater(), [&](int axis) { return result.stride(axis); });

  Index widest = 1;
  for (const Tensor& value : miniatures) widest = std::max(widest, value.ndim() > 0 ? value.itemsize() : 1);
  goodRun_ = std::max<Index>(kRunBytes / widest, 1);

  // Going backwards, the first use of a value that is met is its last.
  std::vector<char> isNeeded(miniatures.size(), 0);
  const auto inputs = static_cast<int>(inputs_.size());
  for (const Link& link : links_) {
    // These may give views, which keep their operands in use.
    for (const int operand : link.step.operands) {
      if (link.function == nullptr && operand >= 0) isNeeded[operand] = 1;
    }
  }
  for (int i = static_cast<int>(links_.size()) - 1; i >= 0; --i) {
    Link& link = links_[i];
    workPerItem_ += link.function == nullptr ? 1 : std::max<int>(1, link.function->loops[Type::Float32].work);
    if (link.function == nullptr) continue;
    for (const int operand : link.step.operands) {
      const bool isSpare = std::exchange(isNeeded[operand], 1) == 0 && operand >= inputs &&
                           links_[operand - inputs].function != nullptr && miniatures[operand].ndim() > 0;
      if (isSpare && miniatures[operand].dtype() == miniatures[inputs + i].dtype()) link.donor = operand;
    }
  }
}

Tensor Chain::evaluate(const Link& link, const std::vector<Tensor>& values, const Tensor* out) {
  const Step& step = link.step;
  std::array<const Tensor*, kMaxOperands> operands{};
  for (std::size_t i = 0; i < step.operands.size(); ++i) {
    if (step.operands[i] >= 0) operands[i] = &values[step.operands[i]];
  }
  if (link.function != nullptr) {
    return apply(*link.function, {std::span(operands).first(step.operands.size()), out, step.dtype});
  }
  const auto optional = [](const Tensor* tensor) { return tensor != nullptr ? MaybeTensor(*tensor) : std::nullopt; };
  const Tensor& a = *operands[0];
  const Tensor result = step.name == "where"    ? where(a, *operands[1], *operands[2])
                        : step.name == "clip"   ? clip(a, optional(operands[1]), optional(operands[2]))
                        : step.name == "astype" ? astype(a, step.dtype.value_or(a.dtype()))
                        : step.name == "round"  ? roundTo(a, decimalsOf(operands[1]), {})
                        : step.name == "sinc"   ? sinc(a)
                        : step.name == "real"   ? real(a)
                                                : imag(a);
  return deliver(result, optional(out));
}

Tensor Chain::evaluate(std::vector<Tensor> values, const Tensor* out, bool reusesTemporaries) const {
  values.reserve(values.size() + links_.size());
  for (const Link& link : links_) {
    const Tensor* donor = reusesTemporaries && link.donor >= 0 ? &values[link.donor] : nullptr;
    values.push_back(evaluate(link, values, out != nullptr && &link == &links_.back() ? out : donor));
  }
  return values.back();
}

void Chain::countInOrder(const Axes& order) {
  walks_.clear();
  for (const Tensor& input : inputs_) {
    const Tensor turned = input.broadcast(shape_).permuted(order);
    walks_.push_back(Walk(turned.shape(), {&turned}));
  }
}

Tensor Chain::run(Index first, Index count, const Tensor* out) const {
  std::vector<Tensor> values;
  values.reserve(inputs_.size() + links_.size());
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    values.push_back(inputs_[i].ndim() == 0 ? inputs_[i] : runOf(inputs_[i], walks_[i], first, count));
  }
  return contiguous(evaluate(std::move(values), out, true));
}

}  // namespace nd
