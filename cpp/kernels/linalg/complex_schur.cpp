#include "kernels/linalg/complex_schur.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "kernels/simd.h"

namespace nd::kernels {
namespace {

double sizeOf(Complex z) { return std::abs(z.real()) + std::abs(z.imag()); }

// Replaces each x with a x + b y, and each y with conj(a) y - conj(b) x.
void rotate(Complex a, Complex b, Complex* xs, Complex* ys, Index count, Index stride) {
  const Lanes<double> lanes;
  const auto times = [&](Vector<double> z, double re, double im) {
    return hn::Add(hn::Mul(z, hn::Set(lanes, re)),
                   hn::Mul(hn::Reverse2(lanes, z), hn::Dup128VecFromValues(lanes, -im, im)));
  };
#pragma clang loop unroll(disable)
  for (; count > 0; --count, xs += stride, ys += stride) {
    const Vector<double> x = loadVector<double>(reinterpret_cast<char*>(xs));
    const Vector<double> y = loadVector<double>(reinterpret_cast<char*>(ys));
    storeVector(reinterpret_cast<char*>(xs), hn::Add(times(x, a.real(), a.imag()), times(y, b.real(), b.imag())));
    storeVector(reinterpret_cast<char*>(ys), hn::Sub(times(y, a.real(), -a.imag()), times(x, b.real(), -b.imag())));
  }
}

// Turns basis vectors `at` and `at + 1` so that the first points along (x, y). The two lie in the unreduced block
// from `first` to `last`.
void turnTowards(const SchurForm& schur, Complex x, Complex y, Index at, Index first, Index last) {
  if (y == Complex{}) return;
  const auto& [form, basis] = schur;
  const double scale = sizeOf(x) + sizeOf(y) < 0x1p-500 ? 0x1p600 : 1;
  const double length = std::sqrt(std::norm(x * scale) + std::norm(y * scale));
  const Complex a = x * scale / length;
  const Complex b = y * scale / length;
  const Index left = std::max(first, at - 1);
  const Index right = basis.rows > 0 ? form.columns : last + 1;
  rotate(std::conj(a), std::conj(b), &form.at(at, left), &form.at(at + 1, left), right - left, form.columnStride);
  const Index top = basis.rows > 0 ? 0 : first;
  rotate(a, b, &form.at(top, at), &form.at(top, at + 1), std::min(at + 2, last) + 1 - top, form.rowStride);
  if (basis.rows > 0) rotate(a, b, &basis.at(0, at), &basis.at(0, at + 1), basis.rows, basis.rowStride);
}

bool splitsAbove(const MatrixView<Complex>& form, Index row) {
  const double beside = sizeOf(form.at(row - 1, row - 1)) + sizeOf(form.at(row, row));
  return sizeOf(form.at(row, row - 1)) <= DBL_EPSILON * std::max(beside / 2, DBL_EPSILON);
}

// The eigenvalue of the last 2 x 2 block that is nearer to its last item.
Complex wilkinsonShift(const MatrixView<Complex>& form, Index last) {
  const Complex corner = form.at(last, last);
  const Complex half = (form.at(last - 1, last - 1) - corner) / 2.0;
  const Complex product = form.at(last, last - 1) * form.at(last - 1, last);
  const Complex root = std::sqrt(half * half + product);
  const Complex divisor = (std::conj(half) * root).real() < 0 ? half - root : half + root;
  return divisor == Complex{} ? corner : corner - product / divisor;
}

}  // namespace

bool SchurForm::triangularize() const {
  constexpr int kMostSweepsPerValue = 300;
  constexpr int kSweepsBetweenJolts = 10;
  int sweeps = 0;
  for (Index last = form.rows - 1; last > 0;) {
    Index first = last;
    while (first > 0 && !splitsAbove(form, first)) --first;
    if (first > 0) form.at(first, first - 1) = 0;
    if (first == last) {
      --last;
      sweeps = 0;
      continue;
    }
    if (++sweeps > kMostSweepsPerValue) return false;
    // The usual shift leaves a cyclic matrix as it is, so now and then another takes its place.
    const Complex shift =
        sweeps % kSweepsBetweenJolts == 0
            ? form.at(last, last) + std::polar(0.75 * sizeOf(form.at(last, last - 1)), static_cast<double>(sweeps))
            : wilkinsonShift(form, last);
    turnTowards(*this, form.at(first, first) - shift, form.at(first + 1, first), first, first, last);
    for (Index at = first + 1; at < last; ++at) {
      turnTowards(*this, form.at(at, at - 1), form.at(at + 1, at - 1), at, first, last);
      form.at(at + 1, at - 1) = 0;
    }
  }
  return true;
}

void SchurForm::splitBlock(Index at, Complex value) const {
  turnTowards(*this, value - form.at(at + 1, at + 1), form.at(at + 1, at), at, at, at + 1);
}

}  // namespace nd::kernels
