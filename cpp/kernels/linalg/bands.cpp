#include "kernels/linalg/bands.h"

#include <algorithm>
#include <numeric>

#include "kernels/linalg/merge.h"
#include "kernels/linalg/rotation.h"
#include "kernels/linalg/sweeps.h"

namespace nd::kernels {
namespace {

constexpr Index kLargestLeaf = 24;

// The vectors of one part of the band. A merge reads only the first and the last row of its halves' vectors, so where
// the caller wants none, just those two are kept.
struct Vectors {
  Basis basis;
  bool isWhole;

  Vectors part(Index first, Index count) const {
    if (basis.rows == 0) return *this;
    return {isWhole ? basis.block(first, first, count, count) : basis.block(0, first, 2, count), isWhole};
  }

  Index splitRow(Index split) const { return isWhole ? split : 1; }

  void makeIdentity() const {
    if (basis.rows == 0) return;
    basis.at(0, 0) = basis.at(basis.rows - 1, basis.columns - 1) = 1;
    for (Index i = 1; i + 1 < basis.rows; ++i) basis.at(i, i) = 1;
  }

  // The last row of the first half and the first row of the second, each times its factor.
  std::vector<double> takeWeights(Index split, double firstFactor, double secondFactor) const {
    std::vector<double> weights(basis.columns);
    for (Index column = 0; column < basis.columns; ++column) {
      const bool isFirst = column < split;
      double& item = basis.at(isWhole ? split - (isFirst ? 1 : 0) : (isFirst ? 1 : 0), column);
      weights[column] = item * (isFirst ? firstFactor : secondFactor);
      if (!isWhole) item = 0;
    }
    return weights;
  }
};

Band partOf(const Band& band, Index first, Index count) { return {band.diagonal + first, band.beside + first, count}; }

bool divideTridiagonal(const Band& band, const Vectors& vectors) {
  if (band.size <= kLargestLeaf) {
    vectors.makeIdentity();
    return sweepTridiagonal(band, vectors.basis);
  }
  const Index split = band.size / 2;
  const Index rest = band.size - split;
  const double link = band.beside[split - 1];
  band.diagonal[split - 1] -= std::abs(link);
  band.diagonal[split] -= std::abs(link);
  if (!divideTridiagonal(partOf(band, 0, split), vectors.part(0, split)) ||
      !divideTridiagonal(partOf(band, split, rest), vectors.part(split, rest)))
    return false;
  const double factor = std::sqrt(std::abs(link));
  mergeEigenvalues({band.diagonal,
                    vectors.takeWeights(split, factor, std::copysign(factor, link)),
                    split,
                    {},
                    vectors.basis,
                    vectors.splitRow(split)});
  return true;
}

// Rotates the one item of a further column up and out of the matrix.
void clearExtraColumn(const Band& band, const Basis& right) {
  double item = band.beside[band.size - 1];
  for (Index i = band.size - 1; i >= 0; --i) {
    const Rotation rotation = Rotation::zeroing(band.diagonal[i], item);
    band.diagonal[i] = rotation.length;
    rotation.apply(right, i, band.size);
    item = 0;
    if (i > 0) rotation.apply(band.beside[i - 1], item);
  }
}

// A wide matrix has one more column than rows, and its last right vector spans its null space.
bool divideBidiagonal(const Band& band, bool isWide, const Vectors& left, const Vectors& right) {
  if (band.size <= kLargestLeaf) {
    left.makeIdentity();
    right.makeIdentity();
    if (isWide) clearExtraColumn(band, right.basis);
    return sweepBidiagonal(band, left.basis, right.basis);
  }
  const Index middle = band.size / 2;
  const Index split = middle + 1;
  const Index rest = band.size - split;
  if (!divideBidiagonal(partOf(band, 0, middle), true, left.part(0, middle), right.part(0, split)) ||
      !divideBidiagonal(partOf(band, split, rest), isWide, left.part(split, rest),
                        right.part(split, rest + (isWide ? 1 : 0))))
    return false;
  left.part(middle, 1).makeIdentity();
  std::vector<double> weights = right.takeWeights(split, band.diagonal[middle], band.beside[middle]);
  band.diagonal[middle] = 0;
  if (isWide) {
    const Rotation rotation = Rotation::zeroing(weights[middle], weights.back());
    rotation.apply(right.basis, middle, band.size);
    weights[middle] = rotation.length;
    weights.pop_back();
  }
  mergeSingularValues({band.diagonal, std::move(weights), split, left.basis, right.basis, right.splitRow(split)});
  return true;
}

// `ends` gives room for the two rows if they are needed.
Vectors vectorsIn(const Basis& basis, Index size, std::vector<double>& ends) {
  if (basis.rows > 0 || size <= kLargestLeaf) return {basis, true};
  ends.resize(2 * size);
  return {{ends.data(), 2, size, 1, 2}, false};
}

// By selection, which moves each vector at most once.
void sortValues(const Band& band, bool descends, std::initializer_list<const Basis*> bases) {
  double* const values = band.diagonal;
  for (Index place = 0; place < band.size; ++place) {
    Index next = place;
    for (Index i = place + 1; i < band.size; ++i) {
      if (descends ? values[i] > values[next] : values[i] < values[next]) next = i;
    }
    if (next == place) continue;
    std::swap(values[place], values[next]);
    for (const Basis* basis : bases) {
      if (basis->rows > 0) std::swap_ranges(&basis->at(0, place), &basis->at(basis->rows, place), &basis->at(0, next));
    }
  }
}

}  // namespace

bool diagonalizeTridiagonal(const Band& band, const Basis& vectors) {
  std::vector<double> ends;
  if (!divideTridiagonal(band, vectorsIn(vectors, band.size, ends))) return false;
  sortValues(band, false, {&vectors});
  return true;
}

bool diagonalizeBidiagonal(const Band& band, const Basis& left, const Basis& right) {
  std::vector<double> ends;
  if (!divideBidiagonal(band, false, {left, true}, vectorsIn(right, band.size, ends))) return false;
  sortValues(band, true, {&left, &right});
  return true;
}

}  // namespace nd::kernels
