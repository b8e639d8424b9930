#include "kernels/random/covariance.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/linalg/sweeps.h"

namespace nd::kernels::random {
namespace {

constexpr Index kMostOrder = 25;

using Lines = MatrixView<double>;

// Applies the reflection along `normal` to each row. Its first item is not zero, and `image` is as `reflect` gives it.
[[gnu::noinline]] void reflectRows(const Lines& lines, const Lines& normal, double image) {
  for (Index row = 0; row < lines.rows; ++row) {
    double product = 0;
    for (Index i = 0; i < lines.columns; ++i) product += normal.at(0, i) / *normal.data * lines.at(row, i);
    for (Index i = 0; i < lines.columns; ++i) lines.at(row, i) += normal.at(0, i) / image * product;
  }
}

// Reflects all rows, and those of `others`, so that the first lies on the first axis. Gives its item there.
[[gnu::noinline]] double reflect(const Lines& lines, const Lines& others) {
  double& head = *lines.data;
  double tail = 0;
  for (Index i = 1; i < lines.columns; ++i) tail = std::hypot(tail, lines.at(0, i));
  if (tail == 0) return head;
  const double image = -std::copysign(std::hypot(head, tail), head);
  head -= image;
  reflectRows(lines.block(1, 0, lines.rows - 1, lines.columns), lines, image);
  reflectRows(others, lines, image);
  return image;
}

// Sorts positions, which lie `step` apart, by the size of their values times `sign`.
[[gnu::noinline]] void selectionSort(Index* positions, Index count, Index step, const double* values, double sign) {
  const auto keyAt = [&](Index i) { return sign * std::abs(values[positions[i * step]]); };
  for (Index first = 0; first < count; ++first) {
    Index least = first;
    for (Index i = first; i < count; ++i) least = keyAt(i) < keyAt(least) ? i : least;
    std::swap(positions[first * step], positions[least * step]);
  }
}

}  // namespace

[[clang::minsize]] bool factorAsLapack(double* matrix, Index order) {
  if (order > kMostOrder) return false;
  double total = 0;
  for (Index i = 0; i < order * order; ++i) total += std::abs(matrix[i]);
  if (!std::isnormal(total)) return false;
  // The sweeps want items of about 1.
  for (Index i = 0; i < order * order; ++i) matrix[i] /= total;

  double values[kMostOrder];
  double beside[kMostOrder];
  double items[kMostOrder * kMostOrder] = {};
  const Basis vectors = {items, order, order, 1, order};
  const Lines rows = {matrix, order, order, order, 1};
  for (Index k = 0; k < order; ++k) vectors.at(k, k) = 1;
  for (Index k = 0, rest = order; rest > 0; ++k, --rest) {
    values[k] = reflect(rows.block(k, k, rest, rest).transposed(), vectors.block(0, k, order, rest));
    if (rest > 1) beside[k] = reflect(rows.block(k, k + 1, rest, rest - 1), {});
  }
  if (!sweepAsLapack({values, beside, order}, vectors)) return false;

  // LAPACK sorts three times, which decides the order of equal values, such as those of a diagonal matrix.
  Index columns[kMostOrder];
  std::iota(columns, columns + order, 0);
  selectionSort(columns + order - 1, order, -1, values, 1);
  selectionSort(columns, order, 1, values, 1);
  selectionSort(columns, order, 1, values, -1);
  for (Index k = 0; k < order; ++k) {
    const double deviation = std::sqrt(std::abs(values[columns[k]]) * total);
    for (Index i = 0; i < order; ++i) rows.at(i, k) = vectors.at(i, columns[k]) * deviation;
  }
  return true;
}

}  // namespace nd::kernels::random
