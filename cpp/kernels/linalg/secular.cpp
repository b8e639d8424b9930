#include "kernels/linalg/secular.h"

#include <cfloat>
#include <cmath>
#include <numeric>

#include "kernels/simd.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

// Some of the equation's terms, and their derivative.
struct Terms {
  double value;
  double slope;
};

[[gnu::noinline]] Terms sumTerms(const double* squares, const double* poles, Index count, double x) {
  const Lanes<double> lanes;
  Vector<double> values = hn::Zero(lanes);
  Vector<double> slopes = values;
  const auto add = [&](Vector<double> weights, Vector<double> places) {
    const Vector<double> inverse = hn::Div(hn::Set(lanes, 1), hn::Sub(places, hn::Set(lanes, x)));
    const Vector<double> term = hn::Mul(weights, inverse);
    values = hn::Add(values, term);
    slopes = hn::Add(slopes, hn::Mul(term, inverse));
  };
  Index i = 0;
#pragma clang loop unroll(disable)
  for (; i + 2 <= count; i += 2) add(hn::LoadU(lanes, squares + i), hn::LoadU(lanes, poles + i));
  if (i < count) add(hn::LoadN(lanes, squares + i, 1), hn::Set(lanes, poles[i]));
  return {hn::ReduceSum(lanes, values), hn::ReduceSum(lanes, slopes)};
}

// The x between 0 and `width` at which constant - near / x + far / (width - x) is zero.
double rootOfModel(double constant, double near, double far, double width) {
  const double middle = constant * width + near + far;
  const double skew = constant * width - near + far;
  const double spread = std::sqrt(skew * skew + 4 * near * far);
  return middle > 0 ? 2 * near * width / (middle + spread) : (middle - spread) / (2 * constant);
}

}  // namespace

SecularEquation::SecularEquation(const std::vector<double>& poles, const std::vector<double>& weights, bool isSquared)
    : poles_(poles),
      isSquared_(isSquared),
      count_(std::ssize(poles)),
      weights_(weights),
      roots_(count_),
      gaps_(count_ * count_) {
  std::vector<double> squares = weights;
  for (double& weight : squares) weight *= weight;
  parallelRanges(count_, static_cast<double>(count_) * 24, [&](Index begin, Index end) {
    for (Index number = begin; number < end; ++number) findRoot(number, squares);
  });
  parallelRanges(count_, static_cast<double>(count_) * 4, [&](Index begin, Index end) { refitWeights(begin, end); });
}

// The root is sought as its distance from the nearer pole, which stays accurate however small it is. Each step fits
// the terms on either side with one pole (Li's "middle way"), and falls back on bisection.
void SecularEquation::findRoot(Index number, const std::vector<double>& squares) {
  double* const poles = gapsTo(number);
  const Index below = number + 1;
  const bool isLast = below == count_;
  const auto measureFrom = [&](double origin) {
    for (Index i = 0; i < count_; ++i) poles[i] = gap(poles_[i], origin);
  };
  Terms lower{};
  Terms upper{};
  const auto evaluate = [&](double x) {
    lower = sumTerms(squares.data(), poles, below, x);
    upper = sumTerms(squares.data() + below, poles + below, count_ - below, x);
    return 1 + lower.value + upper.value;
  };

  measureFrom(poles_[number]);
  const double width = isLast ? std::accumulate(squares.begin(), squares.end(), 0.0) : poles[below];
  double distance = isLast ? width : width / 2;
  double value = evaluate(distance);
  const double direction = isLast || value >= 0 ? 1 : -1;
  const double origin = poles_[direction > 0 ? number : below];
  if (direction < 0) measureFrom(origin);

  constexpr int kStepsBeforeBisection = 16;
  double nearest = 0;
  double farthest = distance;
  for (int step = 0; std::abs(value) > DBL_EPSILON * (1 - lower.value + upper.value); ++step) {
    (direction * value > 0 ? farthest : nearest) = distance;
    if (farthest - nearest <= 2 * DBL_EPSILON * farthest) break;
    const double nearSlope = (direction > 0 ? lower : upper).slope * distance;
    const double farSlope = (direction > 0 ? upper : lower).slope * (width - distance);
    const double constant = direction * value + nearSlope - farSlope;
    double next = isLast ? nearSlope * distance / constant
                         : rootOfModel(constant, nearSlope * distance, farSlope * (width - distance), width);
    if (std::abs(next - distance) <= 2 * DBL_EPSILON * distance) break;
    const bool isInside = next > nearest && next < farthest;
    if (!isInside || (step > kStepsBeforeBisection && step % 2 == 0)) {
      next = nearest == 0             ? farthest / 256
             : farthest > 4 * nearest ? std::sqrt(nearest * farthest)
                                      : (nearest + farthest) / 2;
    }
    distance = next;
    value = evaluate(direction * distance);
  }

  const double offset = direction * distance;
  for (Index i = 0; i < count_; ++i) poles[i] -= offset;
  roots_[number] = isSquared_ ? origin + offset / (origin + std::sqrt(origin * origin + offset)) : origin + offset;
}

// The weights for which the computed roots are exact (Löwner's formula). With them the vectors come out orthogonal.
void SecularEquation::refitWeights(Index begin, Index end) {
  std::vector<double> products(end - begin, -1);
  for (Index root = 0; root < count_; ++root) {
    const double* const gaps = gapsTo(root);
    const double pole = poles_[root];
    for (Index i = begin; i < end; ++i) {
      const double between = gap(poles_[i], pole);
      products[i - begin] *= gaps[i] / (between == 0 ? 1 : between);
    }
  }
  for (Index i = begin; i < end; ++i) weights_[i] = std::copysign(std::sqrt(products[i - begin]), weights_[i]);
}

double* SecularEquation::takeVector(Index number) {
  double* const vector = gapsTo(number);
  for (Index i = 0; i < count_; ++i) vector[i] = weights_[i] / vector[i];
  return vector;
}

}  // namespace nd::kernels
