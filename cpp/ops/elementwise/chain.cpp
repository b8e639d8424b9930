#include "ops/elementwise/chain.h"

#include <algorithm>
#include <numeric>

#include "ops/common/scalars.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/composite_math.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/shape/views.h"

namespace nd {
namespace {

// The size of each temporary. A smaller one would fit the first-level cache, but not repay the set-up of each step.
constexpr Index kRunBytes = 131072;

MaybeTensor optionalOf(const Tensor* tensor) { return tensor != nullptr ? MaybeTensor(*tensor) : std::nullopt; }

using Operands = std::array<const Tensor*, kMaxOperands>;

// An elementwise function that is not in the ufunc tables. Its operands are the first parameters of its export.
struct OtherStep {
  std::string_view name;
  int operands;
  Tensor (*run)(const Operands& x, const Step& step);
};

constexpr OtherStep kOtherSteps[] = {
    {"where", 3, [](const Operands& x, const Step&) { return where(*x[0], *x[1], *x[2]); }},
    {"clip", 3, [](const Operands& x, const Step&) { return clip(*x[0], optionalOf(x[1]), optionalOf(x[2])); }},
    {"astype", 1,
     [](const Operands& x, const Step& step) { return astype(*x[0], step.dtype.value_or(x[0]->dtype())); }},
    {"round", 2,
     [](const Operands& x, const Step&) {
       return roundTo(*x[0], x[1] != nullptr ? toInt(toInteger(*x[1], "decimals"), "decimals") : 0, {});
     }},
    {"sinc", 1, [](const Operands& x, const Step&) { return sinc(*x[0]); }},
    {"real", 1, [](const Operands& x, const Step&) { return real(*x[0]); }},
    {"imag", 1, [](const Operands& x, const Step&) { return imag(*x[0]); }},
};

const OtherStep* findOtherStep(std::string_view name) {
  const OtherStep* found = std::ranges::find(kOtherSteps, name, &OtherStep::name);
  return found != std::end(kOtherSteps) ? found : nullptr;
}

// The loop that runs is that of an operand's dtype or of the result's.
int workOf(const Ufunc& function, const Tensor& operand, const Tensor& result) {
  const auto workFor = [&](DType dtype) { return dtype.isNumeric() ? int{function.loops[dtype.widened()].work} : 1; };
  return std::max({1, workFor(operand.dtype()), workFor(result.dtype())});
}

// At most two positions along each axis: enough to find the dtype and layout of every step, and its errors.
Tensor miniatureOf(const Tensor& input) {
  if (input.ndim() == 0) return input;
  Shape shape = input.shape();
  for (Index& length : shape) length = std::min<Index>(length, 2);
  return input.view(shape, input.strides());
}

// Shorter rows are gathered, since a loop over each would cost more than the copy.
constexpr Index kShortestRow = 32;

// A copy of elements `first` and on of an input that `walk` broadcasts.
Tensor gatherRun(const Tensor& input, const Walk& walk, Index first, Index count) {
  const Index width = walk.columns().length;
  const Index stride = walk.columns().strides[0];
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

// The same elements as a matrix, which is a view wherever the input's strides allow one.
Tensor runOf(const Tensor& input, const Walk& walk, Index first, Extent extent) {
  const Walk::Axis& columns = walk.columns();
  const Shape shape = {extent.rows, extent.columns};
  const Index stride = columns.strides[0];
  const Index start = walk.position(first)[0];
  if (first % columns.length + extent.count() <= columns.length) {
    return input.view(shape, {extent.columns * stride, stride}, start);
  }
  const bool isWholeRows = extent.columns == columns.length && first % columns.length == 0;
  if (isWholeRows && first / columns.length % walk.rows().length + extent.rows <= walk.rows().length) {
    return input.view(shape, {walk.rows().strides[0], stride}, start);
  }
  return reshape(gatherRun(input, walk, first, extent.count()), shape);
}

}  // namespace

int operandsOfStep(std::string_view name) {
  if (const OtherStep* other = findOtherStep(name)) return other->operands;
  const Ufunc* function = findUfunc(name);
  return function != nullptr ? function->loops.inputs : 0;
}

Chain::Chain(const std::vector<Tensor>& inputs, const std::vector<Step>& steps) : inputs_(inputs) {
  std::vector<Tensor> miniatures;
  for (const Tensor& input : inputs) {
    shape_ = broadcastShapes(shape_, input.shape());
    miniatures.push_back(miniatureOf(input));
  }
  for (const Step& step : steps) {
    links_.push_back({step, findUfunc(step.name)});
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
  // Dates that are read from strings get their unit from all the strings together.
  const auto isTexts = [](const Tensor& value) { return value.dtype().isText() && value.ndim() > 0; };
  const auto isTimes = [](const Tensor& value) { return value.dtype().isTime(); };
  if (std::ranges::any_of(miniatures, isTexts) && std::ranges::any_of(miniatures, isTimes)) goodRun_ = shape_.product();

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
    workPerItem_ += link.function == nullptr
                        ? 1
                        : workOf(*link.function, miniatures[link.step.operands[0]], miniatures[inputs + i]);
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
  Operands operands{};
  for (std::size_t i = 0; i < step.operands.size(); ++i) {
    if (step.operands[i] >= 0) operands[i] = &values[step.operands[i]];
  }
  if (link.function != nullptr) {
    return apply(*link.function, {std::span(operands).first(step.operands.size()), out, step.dtype});
  }
  return deliver(findOtherStep(step.name)->run(operands, step), optionalOf(out));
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
  Index shortestRow = shape_.product();
  for (const Tensor& input : inputs_) {
    const Tensor turned = input.broadcast(shape_).permuted(order);
    walks_.push_back(Walk(turned.shape(), {&turned}));
    if (input.ndim() > 0) shortestRow = std::min(shortestRow, walks_.back().columns().length);
  }
  rowLength_ = shortestRow >= kShortestRow && shortestRow <= goodRun_ / 2 ? shortestRow : 0;
  if (rowLength_ > 0) goodRun_ -= goodRun_ % rowLength_;
}

Tensor Chain::run(Index first, Index count, const Tensor* out) const {
  // With rows, it computes all those that the elements touch.
  const Index skipped = rowLength_ > 0 ? first % rowLength_ : 0;
  const Extent extent =
      rowLength_ > 0 ? Extent{divideRoundingUp(skipped + count, rowLength_), rowLength_} : Extent{1, count};
  std::vector<Tensor> values;
  values.reserve(inputs_.size() + links_.size());
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    values.push_back(inputs_[i].ndim() == 0 ? inputs_[i] : runOf(inputs_[i], walks_[i], first - skipped, extent));
  }
  const MaybeTensor target = out != nullptr ? MaybeTensor(reshape(*out, {extent.rows, extent.columns})) : std::nullopt;
  const Tensor rows = contiguous(evaluate(std::move(values), target ? &*target : nullptr, true));
  return rows.view({count}, {rows.itemsize()}, skipped * rows.itemsize());
}

}  // namespace nd
