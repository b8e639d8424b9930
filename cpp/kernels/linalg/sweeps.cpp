#include "kernels/linalg/sweeps.h"

#include <algorithm>
#include <cfloat>

#include "kernels/linalg/rotation.h"

namespace nd::kernels {
namespace {

// Beside items of about 1, less than this counts as zero, so that no product of two items underflows.
constexpr double kNegligible = 0x1p-460;
constexpr Index kMostSweepsPerValue = 200;

// An unreduced part of a band, seen from its larger end: sweeps that start there keep small values accurate.
// Seen from the bottom, a bidiagonal matrix is its own transpose, and so the two bases trade places.
struct Run {
  Band band;
  Index origin;
  Index step;
  Index last;
  const Basis* left;
  const Basis* right;

  double& d(Index i) const { return band.diagonal[origin + step * i]; }
  double& e(Index i) const { return band.beside[origin + step * i - (step < 0 ? 1 : 0)]; }
  void rotate(const Basis* basis, const Rotation& rotation, Index i) const {
    rotation.apply(*basis, origin + step * i, origin + step * (i + 1));
  }
};

// `improve` either sweeps the run or sets one of the items beside its diagonal to zero.
[[gnu::noinline]] bool iterate(const Band& band, const Basis& left, const Basis& right, void (*improve)(const Run&)) {
  Index previousBegin = band.size;
  bool goesDown = true;
  Index end = band.size - 1;
  for (Index sweeps = 0; sweeps < kMostSweepsPerValue * band.size; ++sweeps) {
    while (end > 0 && std::abs(band.beside[end - 1]) < kNegligible) --end;
    if (end <= 0) return true;
    Index begin = end - 1;
    while (begin > 0 && std::abs(band.beside[begin - 1]) >= kNegligible) --begin;
    // Turning round inside a run would undo the progress at its far end.
    if (end < previousBegin) {
      goesDown = std::abs(band.diagonal[begin]) >= std::abs(band.diagonal[end]);
      previousBegin = begin;
    }
    improve(goesDown ? Run{band, begin, 1, end - begin, &left, &right}
                     : Run{band, end, -1, end - begin, &right, &left});
  }
  return false;
}

// Of the smaller rotation that diagonalises the symmetric block at i and i + 1.
double jacobiTangent(const Run& run, Index i) {
  const double half = (run.d(i) - run.d(i + 1)) / 2;
  return run.e(i) / (half + std::copysign(std::sqrt(half * half + run.e(i) * run.e(i)), half));
}

void improveTridiagonal(const Run& run) {
  for (Index i = run.last - 1; i >= 0; --i) {
    if (run.e(i) * run.e(i) > DBL_EPSILON * DBL_EPSILON / 4 * std::abs(run.d(i) * run.d(i + 1))) continue;
    run.e(i) = 0;
    return;
  }
  const double tangent = jacobiTangent(run, run.last - 1);
  const double wilkinsonShift = run.d(run.last) - tangent * run.e(run.last - 1);
  if (run.last == 1) {
    run.d(0) += tangent * run.e(0);
    run.d(1) = wilkinsonShift;
    run.e(0) = 0;
    return run.rotate(run.right, Rotation::zeroing(1, tangent), 0);
  }
  double x = run.d(0) - wilkinsonShift;
  double bulge = run.e(0);
  for (Index i = 0; i < run.last; ++i) {
    const Rotation rotation = Rotation::zeroing(x, bulge);
    const auto [c, s, length] = rotation;
    if (i > 0) run.e(i - 1) = length;
    // As a change to the diagonal, which keeps the trace and rounds far less than the rotated items would.
    const double mixed = (run.d(i + 1) - run.d(i)) * s + 2 * c * run.e(i);
    run.d(i) += s * mixed;
    run.d(i + 1) -= s * mixed;
    x = run.e(i) = c * mixed - run.e(i);
    if (i + 1 < run.last) {
      bulge = s * run.e(i + 1);
      run.e(i + 1) *= c;
    }
    run.rotate(run.right, rotation, i);
  }
}

// Demmel and Kahan's sweep without a shift. It subtracts nothing, so even the smallest values keep their digits.
void sweepUnshifted(const Run& run) {
  Rotation right = {1, 0};
  Rotation left = {1, 0};
  for (Index i = 0; i < run.last; ++i) {
    right = Rotation::zeroing(run.d(i) * right.cosine, run.e(i));
    if (i > 0) run.e(i - 1) = left.sine * right.length;
    left = Rotation::zeroing(left.cosine * right.length, run.d(i + 1) * right.sine);
    run.d(i) = left.length;
    run.rotate(run.right, right, i);
    run.rotate(run.left, left, i);
  }
  const double corner = run.d(run.last) * right.cosine;
  run.d(run.last) = corner * left.cosine;
  run.e(run.last - 1) = corner * left.sine;
}

// Golub and Kahan's sweep, shifted by the smaller singular value of the last 2 x 2 block.
void sweepShifted(const Run& run) {
  const double f = std::abs(run.d(run.last - 1));
  const double g = run.e(run.last - 1);
  const double h = std::abs(run.d(run.last));
  const double shift = 2 * f * h / (std::sqrt((f + h) * (f + h) + g * g) + std::sqrt((f - h) * (f - h) + g * g));
  double x = (std::abs(run.d(0)) - shift) * (std::copysign(1.0, run.d(0)) + shift / run.d(0));
  double bulge = run.e(0);
  for (Index i = 0; i < run.last; ++i) {
    const Rotation right = Rotation::zeroing(x, bulge);
    if (i > 0) run.e(i - 1) = right.length;
    right.apply(run.d(i), run.e(i));
    const Rotation left = Rotation::zeroing(run.d(i), right.sine * run.d(i + 1));
    run.d(i) = left.length;
    run.d(i + 1) *= right.cosine;
    left.apply(run.e(i), run.d(i + 1));
    if (i + 1 < run.last) {
      x = run.e(i);
      bulge = left.sine * run.e(i + 1);
      run.e(i + 1) *= left.cosine;
    }
    run.rotate(run.right, right, i);
    run.rotate(run.left, left, i);
  }
}

[[gnu::noinline]] void splitOrSweep(const Run& run, double tolerance, double widestShiftedRange) {
  if (std::abs(run.e(run.last - 1)) <= tolerance * std::abs(run.d(run.last))) {
    run.e(run.last - 1) = 0;
    return;
  }
  // The recurrence estimates the smallest singular value of the part above.
  double estimate = std::abs(run.d(0));
  double smallest = estimate;
  double largest = estimate;
  for (Index i = 0; i < run.last; ++i) {
    const double beside = std::abs(run.e(i));
    if (beside <= tolerance * estimate) {
      run.e(i) = 0;
      return;
    }
    estimate = std::abs(run.d(i + 1)) * (estimate / (estimate + beside));
    smallest = std::min(smallest, estimate);
    largest = std::max({largest, beside, std::abs(run.d(i + 1))});
  }
  largest > smallest* widestShiftedRange ? sweepUnshifted(run) : sweepShifted(run);
}

void improveBidiagonal(const Run& run) { splitOrSweep(run, 2 * DBL_EPSILON, 1e4); }

void improveAsLapack(const Run& run) {
  constexpr double kRoundings = 98.7;
  constexpr double kTolerance = kRoundings * DBL_EPSILON / 2;
  const double widestShiftedRange = kRoundings * static_cast<double>(run.band.size);
  if (run.last > 1 || std::abs(run.e(0)) <= kTolerance * std::abs(run.d(1)))
    return splitOrSweep(run, kTolerance, widestShiftedRange);
  // A block of two is finished from its larger end, and a quarter turn then brings that end to the top.
  const bool turnsRound = std::abs(run.d(1)) > std::abs(run.d(0));
  const Run pair = turnsRound ? Run{run.band, run.origin + run.step, -run.step, 1, run.right, run.left} : run;
  for (Index i = 0; i < kMostSweepsPerValue && pair.e(0) != 0; ++i) splitOrSweep(pair, kTolerance, widestShiftedRange);
  if (pair.step > 0) return;
  std::swap(pair.d(0), pair.d(1));
  pair.rotate(pair.right, {0, -1}, 0);
}

}  // namespace

bool sweepTridiagonal(const Band& band, const Basis& vectors) {
  return iterate(band, vectors, vectors, improveTridiagonal);
}

bool sweepBidiagonal(const Band& band, const Basis& left, const Basis& right) {
  if (!iterate(band, left, right, improveBidiagonal)) return false;
  for (Index i = 0; i < band.size; ++i) {
    if (!std::signbit(band.diagonal[i])) continue;
    band.diagonal[i] = -band.diagonal[i];
    for (Index row = 0; row < right.rows; ++row) right.at(row, i) = -right.at(row, i);
  }
  return true;
}

bool sweepAsLapack(const Band& band, const Basis& left) { return iterate(band, left, {}, improveAsLapack); }

}  // namespace nd::kernels
