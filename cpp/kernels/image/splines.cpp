#include "kernels/image/splines.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

// From 0 up to the period.
double cyclic(double x, double period) {
  const double rest = period == 0 ? 0 : std::fmod(x, period);
  return rest < 0 ? rest + period : rest;
}

// A place with the same value as `x`, on the grid or within a step of it. NaN if the value there is the constant.
double folded(double x, double length, Extension extension) {
  if (x >= 0 && x <= length - 1) return x;
  switch (extension) {
    case Extension::Reflect: {
      const double rest = cyclic(std::abs(x), 2 * length);
      if (x < 0) return rest > length ? 2 * length - rest : rest == 0 ? 0 : rest - 1;
      return rest < length ? rest : 2 * length - 1 - rest;
    }
    case Extension::Mirror: {
      const double rest = cyclic(std::abs(x), 2 * length - 2);
      // Halfway between two points, the side decides which is the nearest. These limits give SciPy's.
      return rest < (x < 0 ? length - 1 : length) ? rest : 2 * length - 2 - rest;
    }
    case Extension::Nearest:
      return std::clamp(x, 0.0, length - 1);
    case Extension::Wrap:
      // The two ends are one place. From below, it has the value of the last point.
      return x < 0 ? length - 1 - cyclic(-x, length - 1) : cyclic(x, length - 1);
    case Extension::GridWrap:
      return cyclic(x, length);
    default:
      return NAN;
  }
}

// Stands for a point beyond the grid, whose coefficient is the constant.
constexpr Index kOutside = -1;

// The points along one axis that a value depends on.
struct Support {
  Index positions[kMostSplineOrder + 1];
  double weights[kMostSplineOrder + 1];
};

// The recurrence of Cox and de Boor, for knots one step apart.
void weigh(double fraction, int order, double* weights) {
  weights[0] = 1;
  double factorial = 1;
  for (int degree = 1; degree <= order; factorial *= degree++) {
    weights[degree] = fraction * weights[degree - 1];
    for (int k = degree - 1; k > 0; --k)
      weights[k] = (fraction + (degree - k)) * weights[k - 1] + (k + 1 - fraction) * weights[k];
    weights[0] *= 1 - fraction;
  }
  for (int k = 0; order > 1 && k <= order; ++k) weights[k] *= 1 / factorial;
}

// False if the value at `x` is the constant.
bool findSupport(const Splines& splines, double x, double length, Support& support) {
  const Extension extension = splines.extension;
  // In these two modes it is the coefficients that go on beyond the grid, so the spline is smooth across the edge.
  constexpr double kMargin = kMostSplineOrder;
  const bool goesOn = extension == Extension::GridConstant || extension == Extension::Nearest;
  x = goesOn ? std::clamp(x, -kMargin, length + kMargin) : folded(x, length, extension);
  if (std::isnan(x)) return false;
  const double shifted = splines.order % 2 == 0 ? x + 0.5 : x;
  const double whole = std::floor(shifted);
  weigh(shifted - whole, splines.order, support.weights);
  const bool mirrors = extension == Extension::Constant || extension == Extension::Wrap;
  const int before = splines.order / 2;
  for (int k = 0; k <= splines.order; ++k) {
    const double position = folded(whole + (k - before), length, mirrors ? Extension::Mirror : extension);
    support.positions[k] = std::isnan(position) ? kOutside : static_cast<Index>(position);
  }
  return true;
}

// Adds a term for each combination of the supports from `axis` on. `line` is null beyond the grid.
void addTerms(const Splines& splines, const Support* supports, int axis, const double* line, Index size, double weight,
              double& sum) {
  const Support& support = supports[axis];
  const bool isLast = axis == splines.shape.size() - 1;
  const Index stride = isLast ? 1 : size / splines.shape[axis];
  for (int k = 0; k <= splines.order; ++k) {
    const Index position = support.positions[k];
    const double* part = line == nullptr || position == kOutside ? nullptr : line + position * stride;
    if (isLast) {
      sum += (part == nullptr ? splines.outside : *part) * weight * support.weights[k];
    } else {
      addTerms(splines, supports, axis + 1, part, stride, weight * support.weights[k], sum);
    }
  }
}

}  // namespace

void evaluateSplines(const Splines& splines, const double* coordinates, Index points, double* values) {
  const int axes = splines.shape.size();
  const Index size = splines.shape.product();
  const double work = 40 * axes + 4 * splines.count * std::pow(splines.order + 1, axes);
  parallelRanges(points, work, [&](Index begin, Index end) {
    std::vector<Support> supports(axes);
    for (Index point = begin; point < end; ++point) {
      bool isInside = true;
      for (int axis = 0; isInside && axis < axes; ++axis)
        isInside = findSupport(splines, coordinates[axis * points + point], splines.shape[axis], supports[axis]);
      for (Index i = 0; i < splines.count; ++i) {
        double sum = isInside ? 0 : splines.outside;
        if (isInside) addTerms(splines, supports.data(), 0, splines.coefficients + i * size, size, 1, sum);
        values[i * points + point] = sum;
      }
    }
  });
}

}  // namespace nd::kernels
