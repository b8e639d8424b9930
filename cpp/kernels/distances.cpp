#include "kernels/distances.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/simd.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

using V = Vector<double>;

// A tile of 4 x 4 distances takes eight registers.
constexpr Index kSide = 4;
// The panels that one pass over the rows reads, which should stay in the second-level cache.
constexpr Index kBlockBytes = 1 << 18;

template <Metric kMetric>
HWY_INLINE V step(V total, V a, V b) {
  if constexpr (kMetric == Metric::Cosine) return hn::Add(total, hn::Mul(a, b));
  const V difference = hn::Sub(a, b);
  if constexpr (kMetric == Metric::Cityblock) return hn::Add(total, hn::Abs(difference));
  // As in SciPy, a NaN is passed over.
  if constexpr (kMetric == Metric::Chebyshev)
    return hn::IfThenElse(hn::Lt(total, hn::Abs(difference)), hn::Abs(difference), total);
  return hn::Add(total, hn::Mul(difference, difference));
}

// A panel holds four points, coordinate by coordinate.
template <Metric kMetric>
void tileOf(const double* rows, const double* columns, Index width, double* tile) {
  const Lanes<double> lanes;
  V totals[2 * kSide];
  for (V& total : totals) total = hn::Zero(lanes);
  for (const double* end = rows + width * kSide; rows < end; rows += kSide, columns += kSide) {
    const V left = hn::LoadU(lanes, columns);
    const V right = hn::LoadU(lanes, columns + 2);
#pragma clang loop unroll(full)
    for (Index row = 0; row < kSide; ++row) {
      const V coordinate = hn::Set(lanes, rows[row]);
      totals[2 * row] = step<kMetric>(totals[2 * row], coordinate, left);
      totals[2 * row + 1] = step<kMetric>(totals[2 * row + 1], coordinate, right);
    }
  }
  for (Index i = 0; i < 2 * kSide; ++i) hn::StoreU(totals[i], lanes, tile + 2 * i);
}

auto tileFunctionOf(Metric metric) {
  if (metric == Metric::Cosine) return tileOf<Metric::Cosine>;
  if (metric == Metric::Cityblock) return tileOf<Metric::Cityblock>;
  return metric == Metric::Chebyshev ? tileOf<Metric::Chebyshev> : tileOf<Metric::SquaredEuclidean>;
}

struct Panels {
  explicit Panels(Points points)
      : count(divideRoundingUp(points.count, kSide)),
        size(points.width * kSide),
        data(static_cast<std::size_t>(count) * size),
        norms(points.count) {
    for (Index i = 0; i < points.count; ++i) {
      const double* point = points.data + i * points.width;
      for (Index k = 0; k < points.width; ++k) {
        data[i / kSide * size + k * kSide + i % kSide] = point[k];
        norms[i] += point[k] * point[k];
      }
      norms[i] = std::sqrt(norms[i]);
    }
  }

  const double* operator[](Index panel) const { return data.data() + panel * size; }
  Index points() const { return static_cast<Index>(norms.size()); }

  Index count;
  Index size;
  std::vector<double> data;
  std::vector<double> norms;
};

// With `isTriangle`, only the pairs above the diagonal are written, one after the other.
void fill(Metric metric, const Panels& rows, const Panels& columns, bool isTriangle, double* distances) {
  const auto computeTile = tileFunctionOf(metric);
  const Index length = columns.points();
  const auto write = [&](Index top, Index left, const double* tile) {
    for (Index i = top; i < std::min(top + kSide, rows.points()); ++i, tile += kSide) {
      double* line = distances + i * length - (isTriangle ? (i + 1) * (i + 2) / 2 : 0);
      for (Index j = std::max(left, isTriangle ? i + 1 : 0); j < std::min(left + kSide, length); ++j) {
        const double total = tile[j - left];
        line[j] = metric == Metric::Euclidean ? std::sqrt(total)
                  : metric == Metric::Cosine  ? 1 - std::clamp(total / (rows.norms[i] * columns.norms[j]), -1.0, 1.0)
                                              : total;
      }
    }
  };

  const Index block = std::max<Index>(kBlockBytes / 8 / std::max<Index>(columns.size, 1), 1);
  for (Index first = 0; first < columns.count; first += block) {
    const Index last = std::min(first + block, columns.count);
    const double work = static_cast<double>(last - first) * kSide * (columns.size + 4 * kSide);
    parallelRanges(isTriangle ? last : rows.count, work, [&](Index begin, Index end) {
      double tile[kSide * kSide];
      for (Index row = begin; row < end; ++row) {
        for (Index column = std::max(first, isTriangle ? row : 0); column < last; ++column) {
          computeTile(rows[row], columns[column], rows.size / kSide, tile);
          write(row * kSide, column * kSide, tile);
        }
      }
    });
  }
}

}  // namespace

void distancesBetween(Metric metric, Points from, Points to, double* distances) {
  fill(metric, Panels(from), Panels(to), false, distances);
}

void distancesWithin(Metric metric, Points points, double* distances) {
  const Panels panels(points);
  fill(metric, panels, panels, true, distances);
}

}  // namespace nd::kernels
