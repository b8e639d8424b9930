#include "ops/linalg/norms.h"

#include <cmath>

#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/linalg/decompositions.h"
#include "ops/linalg/matrices.h"
#include "ops/linalg/solving.h"
#include "ops/products/contraction.h"
#include "ops/products/matmul.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd::linalg {
namespace {

bool isDefault(const NormOrder& order) { return std::holds_alternative<std::monostate>(order); }

// Empty for a number or the default.
std::string_view nameOf(const NormOrder& order) {
  const auto* name = std::get_if<std::string>(&order);
  return name != nullptr ? *name : std::string_view();
}

// NaN for a name or the default.
double powerOf(const NormOrder& order) {
  const auto* power = std::get_if<double>(&order);
  return power != nullptr ? *power : NAN;
}

[[noreturn]] void failOrder(const NormOrder& order, std::string_view subject) {
  if (std::holds_alternative<double>(order)) fail(ErrorKind::Value, "{} is not a norm of {}", powerOf(order), subject);
  fail(ErrorKind::Value, "'{}' is not a norm of {}", nameOf(order), subject);
}

// The functions down to `finish` keep the axes that they reduce.

Tensor total(const Tensor& x, const Axes& axes) { return sum(x, {.axes = axes, .keepdims = true}); }

// The largest for a positive power, and the smallest for a negative one.
Tensor extreme(const Tensor& sizes, const Axes& axes, double power) {
  if (power < 0) return reduce(ufunc<"minimum">(), sizes, {.axes = axes, .keepdims = true});
  return reduce(ufunc<"maximum">(), sizes, {.axes = axes, .keepdims = true, .initial = weakInteger(0)});
}

// As a contraction of the tensor with itself, which over its last axes needs no temporary.
Tensor sumOfSquares(const Tensor& x, const Axes& axes) {
  if (x.dtype().isComplex()) return apply<"add">(sumOfSquares(real(x), axes), sumOfSquares(imag(x), axes));
  const Tensor ordered = std::ssize(axes) == x.ndim() && !x.isContiguous() ? reversedAxes(x) : x;
  const AxisSet summed = selectAxes(axes, x.ndim());
  if (x.ndim() == 0 || !summed[x.ndim() - 1] || ordered.strides().back() != x.itemsize())
    return total(apply<"square">(x), axes);
  if (x.ndim() == 1) return matmul(x, x).expanded(0);
  std::string labels;
  std::string output;
  for (int axis = 0; axis < x.ndim(); ++axis) {
    labels += static_cast<char>('A' + axis);
    output += static_cast<char>((summed[axis] ? 1 : 'A') + axis);
  }
  return contract({{ordered, labels}, {ordered, labels}}, output, x.dtype());
}

Tensor euclidean(const Tensor& x, const Axes& axes) { return apply<"sqrt">(sumOfSquares(x, axes)); }

Tensor ofVectors(const Tensor& x, const Axes& axes, const NormOrder& order) {
  if (std::holds_alternative<std::string>(order)) failOrder(order, "vectors");
  const double power = powerOf(order);
  if (isDefault(order) || power == 2) return euclidean(x, axes);
  if (power == 0) return total(astype(apply<"notEqual">(x, weakInteger(0)), x.dtype().real()), axes);
  const Tensor sizes = apply<"absolute">(x);
  if (std::isinf(power)) return extreme(sizes, axes, power);
  if (power == 1) return total(sizes, axes);
  return apply<"power">(total(apply<"power">(sizes, weakFloat(power)), axes), weakFloat(1 / power));
}

bool isFrobenius(const NormOrder& order) { return isDefault(order) || nameOf(order) == "fro" || nameOf(order) == "f"; }

Tensor ofMatrices(const Tensor& x, const Axes& axes, const NormOrder& order) {
  if (isFrobenius(order)) return euclidean(x, axes);
  const double power = powerOf(order);
  if (std::abs(power) == 1) return extreme(total(apply<"absolute">(x), {axes[0]}), {axes[1]}, power);
  if (std::isinf(power)) return extreme(total(apply<"absolute">(x), {axes[1]}), {axes[0]}, power);
  if (std::abs(power) != 2 && nameOf(order) != "nuc") failOrder(order, "matrices");
  const auto [first, second] = std::minmax(axes[0], axes[1]);
  const int last = x.ndim() - 1;
  const Tensor values = svdvals(x.moved(second, last).moved(first, last - 1));
  const Tensor norms = std::abs(power) == 2 ? extreme(values, {-1}, power) : total(values, {-1});
  return expandDims(norms.selected(last - 1, 0), axes);
}

Tensor finish(decltype(ofVectors) measure, const Tensor& x, const MaybeAxes& given, const NormOrder& order,
              bool keepdims) {
  const DType type = resultTypeOf(x);
  Axes axes = given ? normalizeAxes(*given, x.ndim()) : Axes();
  for (int axis = 0; !given && axis < x.ndim(); ++axis) axes.push_back(axis);
  const Tensor kept = converted(measure(converted(x, type.widened()), axes, order), type.real());
  return finishReduction(kept, selectAxes(axes, x.ndim()), keepdims, {});
}

}  // namespace

Tensor norm(const Tensor& x, const NormOrder& order, const MaybeAxes& axes, bool keepdims) {
  const Index count = axes ? std::ssize(*axes) : x.ndim();
  if (count == 1 || (!axes && isDefault(order))) return finish(ofVectors, x, axes, order, keepdims);
  if (count != 2) fail(ErrorKind::Value, "a norm is over 1 axis or 2, got {} of shape {}", count, x.shape());
  return finish(ofMatrices, x, axes, order, keepdims);
}

Tensor vectorNorm(const Tensor& x, const MaybeAxes& axes, bool keepdims, const NormOrder& order) {
  return finish(ofVectors, x, axes, order, keepdims);
}

Tensor matrixNorm(const Tensor& x, bool keepdims, const NormOrder& order) {
  return finish(ofMatrices, x, Axes{-2, -1}, order, keepdims);
}

Tensor cond(const Tensor& x, const NormOrder& order) {
  requireMatrices(x);
  if (rowsOf(x) == 0 || columnsOf(x) == 0)
    fail(ErrorKind::LinAlg, "an empty matrix, of shape {}, has no condition number", x.shape());
  const DType type = resultTypeOf(x);
  const Tensor a = converted(x, doubleOf(type));
  const auto measure = [&](const Tensor& matrices) {
    return nameOf(order) == "nuc" ? sum(singularValuesOrNan(matrices), {Axes{-1}}) : matrixNorm(matrices, false, order);
  };
  const Tensor ratio = [&] {
    if (!isDefault(order) && std::abs(powerOf(order)) != 2) {
      const Tensor inverse = inverseOrNan(a);
      return apply<"multiply">(measure(a), measure(inverse));
    }
    const Tensor values = singularValuesOrNan(a);
    const Tensor largest = values.selected(values.ndim() - 1, 0);
    const Tensor smallest = values.selected(values.ndim() - 1, values.shape().back() - 1);
    return powerOf(order) < 0 ? apply<"divide">(smallest, largest) : apply<"divide">(largest, smallest);
  }();
  // A NaN that did not come from the input stands for a singular matrix.
  const Tensor hasNan = reduce(ufunc<"logicalOr">(), apply<"isnan">(a), {Axes{-2, -1}});
  return converted(where(apply<"greater">(apply<"isnan">(ratio), hasNan), weakFloat(INFINITY), ratio), type.real());
}

}  // namespace nd::linalg
