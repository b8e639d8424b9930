#include "ops/shape/padding.h"

#include <algorithm>
#include <array>

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/creation/ranges.h"
#include "ops/reduction/moments.h"
#include "ops/shape/axes.h"
#include "ops/shape/views.h"
#include "ops/statistics/quantiles.h"
#include "runtime/error.h"

namespace nd {
namespace {

enum class Mode : std::uint8_t {
  Constant,
  Empty,
  Edge,
  LinearRamp,
  Wrap,
  Reflect,
  Symmetric,
  Maximum,
  Minimum,
  Mean,
  Median
};
constexpr std::array<std::string_view, 11> kModeNames = {
    "constant", "empty", "edge", "linear_ramp", "wrap", "reflect", "symmetric", "maximum", "minimum", "mean", "median"};

Mode modeNamed(std::string_view name) {
  const auto found = std::ranges::find(kModeNames, name);
  if (found == kModeNames.end()) fail(ErrorKind::Value, "there is no mode '{}'", name);
  return static_cast<Mode>(found - kModeNames.begin());
}

Tensor asPairs(const Tensor& values, int ndim) {
  return (values.size() == 1 ? reshape(values, {}) : values).broadcast({ndim, 2});
}

Tensor pairOf(const Tensor& pairs, int axis, int side) { return pairs.selected(0, axis).selected(0, side); }

Tensor lengthPairs(const Tensor& lengths, int ndim, const char* name) {
  const Tensor whole = wholeNumbers(lengths, name);
  for (const std::int64_t length : whole.items<std::int64_t>()) {
    if (length < 0) fail(ErrorKind::Value, "{} must not be negative, got {}", name, length);
  }
  return asPairs(whole, ndim);
}

// The padding at one end of an axis. The far end is seen through a reversed view, so both lie before the elements.
struct End {
  Tensor line;
  Index width;  // Still to be filled.
};

// One axis of the result, with the padding of the axes before it and without that of those after it.
class AxisPadding {
 public:
  AxisPadding(const Tensor& region, int axis, Index before, Index after)
      : axis_(axis),
        length_(region.shape(axis) - before - after),
        ends_{End{region, before}, End{flip(region, Axes{axis}), after}} {}

  Tensor margin(int side) const { return ends_[side].line.sliced(axis_, 0, ends_[side].width); }
  // The original elements nearest to one end.
  Tensor nearest(int side, Index count = 1) const { return ends_[side].line.sliced(axis_, ends_[side].width, count); }

  // Wraps or reflects. What has been filled is copied in its turn, so wide padding takes few steps.
  void extend(Mode mode, bool odd) {
    const Index skipped = mode == Mode::Reflect ? 1 : 0;
    const Index period = length_ - skipped;
    while (ends_[0].width > 0 || ends_[1].width > 0) {
      const Index filled = ends_[0].line.shape(axis_) - ends_[0].width - ends_[1].width;
      const Index usable = (filled - skipped) / period * period;
      for (auto& [line, width] : ends_) {
        const Index count = std::min(usable, width);
        if (count == 0) continue;
        Tensor source = mode == Mode::Wrap ? line.sliced(axis_, width + usable - count, count)
                                           : line.sliced(axis_, width + skipped + count - 1, count, -1);
        if (odd) {
          const Tensor edge = line.sliced(axis_, width, 1);
          source =
              apply<"subtract">(apply<"multiply">(converted(edge, edge.dtype().widened()), weakInteger(2)), source);
        }
        width -= count;
        assign(line.sliced(axis_, width, count), source);
      }
    }
  }

 private:
  int axis_;
  Index length_;
  std::array<End, 2> ends_;
};

Tensor statisticOf(Mode mode, const Tensor& items, int axis) {
  const ReduceOptions options = {.axes = Axes{axis}, .keepdims = true};
  if (mode == Mode::Maximum) return reduce(ufunc<"maximum">(), items, options);
  if (mode == Mode::Minimum) return reduce(ufunc<"minimum">(), items, options);
  const Tensor centre =
      mode == Mode::Mean ? mean(items, options) : median(items, {.axes = options.axes, .keepdims = true});
  return items.dtype().isInteger() ? apply<"rint">(centre) : centre;
}

// `setting` is this end's constant, end value or number of elements for the statistic.
Tensor marginValues(Mode mode, const AxisPadding& padding, int axis, int side, Index length, const Tensor& setting) {
  if (mode <= Mode::Empty) return setting;
  if (mode == Mode::LinearRamp) {
    const Tensor edge = padding.nearest(side).selected(axis, 0);
    return linspace(setting, edge, padding.margin(side).shape(axis), false, edge.dtype(), axis).first;
  }
  if (mode < Mode::Maximum) return padding.nearest(side);
  const auto count = static_cast<Index>(std::min<std::int64_t>(valueOf<std::int64_t>(setting), length));
  return statisticOf(mode, padding.nearest(side, count), axis);
}

void refuseUnless(bool isUsed, bool isGiven, const char* option, const std::string& mode) {
  if (isGiven && !isUsed) fail(ErrorKind::Value, "mode '{}' takes no {}", mode, option);
}

}  // namespace

Tensor pad(const Tensor& a, const Tensor& widths, const std::string& mode, const MaybeTensor& constantValues,
           const MaybeTensor& endValues, const MaybeTensor& statLengths,
           const std::optional<std::string>& reflectType) {
  const Tensor widthPairs = lengthPairs(widths, a.ndim(), "padWidth");
  const Mode kind = modeNamed(mode);
  const bool reflects = kind == Mode::Reflect || kind == Mode::Symmetric;
  refuseUnless(kind == Mode::Constant, constantValues.has_value(), "constantValues", mode);
  refuseUnless(kind == Mode::LinearRamp, endValues.has_value(), "endValues", mode);
  refuseUnless(kind >= Mode::Maximum, statLengths.has_value(), "statLength", mode);
  refuseUnless(reflects, reflectType.has_value(), "reflectType", mode);
  if (reflectType && reflectType != "even" && reflectType != "odd") {
    fail(ErrorKind::Value, "reflectType must be 'even' or 'odd', got '{}'", *reflectType);
  }
  const Tensor settings =
      kind <= Mode::Empty
          ? asPairs(constantValues ? converted(*constantValues, a.dtype()) : zeros({}, a.dtype()), a.ndim())
      : kind == Mode::LinearRamp ? asPairs(endValues.value_or(weakFloat(0)), a.ndim())
                                 : lengthPairs(statLengths.value_or(weakInteger(INT32_MAX)), a.ndim(), "statLength");

  Shape before = a.shape();
  Shape shape = a.shape();
  for (int axis = 0; axis < a.ndim(); ++axis) {
    const auto width = [&](int side) { return checkedLength(valueOf<std::int64_t>(pairOf(widthPairs, axis, side))); };
    before[axis] = width(0);
    shape[axis] = checkedLength(std::int64_t{before[axis]} + a.shape(axis) + width(1));
    if (kind > Mode::Empty && a.shape(axis) == 0 && shape[axis] > 0) {
      fail(ErrorKind::Value, "mode '{}' cannot extend axis {}, which is empty", mode, axis);
    }
  }
  Tensor result = Tensor::empty(shape, a.dtype());
  if (result.size() == 0) return result;
  const auto regionUpTo = [&](int last) {
    Tensor region = result;
    for (int axis = last + 1; axis < a.ndim(); ++axis) region = region.sliced(axis, before[axis], a.shape(axis));
    return region;
  };
  assign(regionUpTo(-1), a);
  for (int axis = 0; axis < a.ndim(); ++axis) {
    const Index length = a.shape(axis);
    AxisPadding padding(regionUpTo(axis), axis, before[axis], shape[axis] - before[axis] - length);
    if (length > 1 && (reflects || kind == Mode::Wrap)) {
      padding.extend(kind, reflectType == "odd");
      continue;
    }
    for (const int side : {0, 1}) {
      assign(padding.margin(side), marginValues(kind, padding, axis, side, length, pairOf(settings, axis, side)));
    }
  }
  return result;
}

}  // namespace nd
