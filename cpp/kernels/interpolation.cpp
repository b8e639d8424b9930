#include "kernels/interpolation.h"

#include <cmath>

#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

// The last point that is not beyond x. Queries tend to come in order, so `guess` is the previous answer.
Index segmentOf(std::span<const double> xs, double x, Index guess) {
  for (Index near = guess; near < guess + 2 && near + 1 < std::ssize(xs); ++near) {
    if (xs[near] <= x && x < xs[near + 1]) return near;
  }
  Index low = 0;
  for (Index count = std::ssize(xs); count > 1; count -= count / 2) low += xs[low + count / 2] <= x ? count / 2 : 0;
  return low;
}

double onSegment(const Polyline& line, Index j, double x) {
  if (j + 1 == std::ssize(line.xs)) return line.ys[j];
  if (x == line.xs[j]) return line.ys[j];
  const double slope = (line.ys[j + 1] - line.ys[j]) / (line.xs[j + 1] - line.xs[j]);
  const double fromLeft = slope * (x - line.xs[j]) + line.ys[j];
  if (!std::isnan(fromLeft) || std::isnan(x)) return fromLeft;
  // An infinite point can make that NaN, while interpolating from the right still gives an answer.
  const double fromRight = slope * (x - line.xs[j + 1]) + line.ys[j + 1];
  return std::isnan(fromRight) && line.ys[j] == line.ys[j + 1] ? line.ys[j] : fromRight;
}

}  // namespace

void interpolate(const Polyline& line, std::span<const double> queries, std::span<double> results) {
  constexpr double kWorkPerQuery = 16;
  parallelRanges(std::ssize(queries), kWorkPerQuery, [&](Index begin, Index end) {
    Index segment = 0;
    for (Index i = begin; i < end; ++i) {
      const double x = queries[i];
      if (x > line.xs.back()) {
        results[i] = line.right;
      } else if (x < line.xs.front()) {
        results[i] = line.left;
      } else {
        segment = segmentOf(line.xs, x, segment);
        results[i] = onSegment(line, segment, x);
      }
    }
  });
}

}  // namespace nd::kernels
