#include <complex>
#include <numbers>

#include "kernels/fft/planner.h"
#include "support.h"

namespace nd::test {
namespace {

using kernels::fft::Domain;
using Number = std::complex<double>;

// Rows of reals or complex numbers with no byte to spare, so that the sanitizer sees any step outside them.
template <class T>
struct Rows {
  Rows(Extent extent, bool isReal, bool interleaves)
      : itemsize(sizeof(T) * (isReal ? 1 : 2)), bytes(extent.count() * itemsize) {
    plane =
        interleaves ? Plane{bytes.data(), itemsize, extent.rows * itemsize} : flatPlane(bytes.data(), extent, itemsize);
  }

  char* at(Index row, Index column) const { return plane.data + row * plane.rowStride + column * plane.columnStride; }
  bool isReal() const { return itemsize == sizeof(T); }
  Number get(Index row, Index column) const {
    return isReal() ? Number(loadItem<T>(at(row, column))) : Number(loadItem<std::complex<T>>(at(row, column)));
  }
  void set(Index row, Index column, Number value) {
    isReal() ? storeItem(at(row, column), static_cast<T>(value.real()))
             : storeItem(at(row, column), std::complex<T>(value));
  }

  Index itemsize;
  std::vector<char> bytes;
  Plane plane = {};
};

// Row r is an impulse at position r + 1, whose spectrum is a known spiral.
template <class T>
void checkImpulses(Index length, Index rows, Domain domain, bool interleaves) {
  INFO(rows, " rows of ", length, ", domain ", domain, ", ", sizeof(T), " bytes, interleaved ", interleaves);
  const bool isReal = domain != Domain::Complex;
  const bool isBack = domain == Domain::HalfToReal;
  const auto valueAt = [&](bool inSpectrum, Index row, Index k) {
    const Index position = (row + 1) % length;
    const double turns = static_cast<double>(position * k % length) / static_cast<double>(length);
    return inSpectrum ? std::polar(1.0, -2 * std::numbers::pi * turns) : Number(k == position ? 1 : 0);
  };
  const Index half = isReal ? length / 2 + 1 : length;
  const Extent read = {rows, isBack ? half : length};
  const Extent written = {rows, isBack ? length : half};
  Rows<T> from(read, isReal && !isBack, interleaves);
  const Rows<T> to(written, isBack, interleaves);
  for (Index i = 0; i < read.count(); ++i) from.set(i % rows, i / rows, valueAt(isBack, i % rows, i / rows));

  const double scale = isBack ? 1 / static_cast<double>(length) : 1;
  kernels::fft::planFor(kTypeOf<T>, {length, domain, rows > 1})->run({from.plane, to.plane, rows, scale});
  const double tolerance = 32 * std::numeric_limits<T>::epsilon();
  Index wrong = 0;
  for (Index i = 0; i < written.count(); ++i)
    wrong += std::abs(to.get(i % rows, i / rows) - valueAt(!isBack, i % rows, i / rows)) <= tolerance ? 0 : 1;
  CHECK(wrong == 0);
}

TEST_CASE_TEMPLATE("every kind of plan transforms impulses, and stays within its rows", T, float, double) {
  for (const Domain domain : {Domain::Complex, Domain::RealToHalf, Domain::HalfToReal}) {
    for (const Index length : {1, 2, 3, 4, 6, 16, 77, 97, 101, 202, 360, 525, 808, 1111, 4620}) {
      for (const Index rows : {1, 19}) {
        for (const bool interleaves : {false, true}) checkImpulses<T>(length, rows, domain, interleaves);
      }
    }
    for (const Index length : {70000, 33013}) checkImpulses<T>(length, 1, domain, false);
  }
}

}  // namespace
}  // namespace nd::test
