#pragma once

#include <cstdint>

#include "kernels/simd.h"
#include "runtime/index.h"

namespace nd::kernels::fft {

// Unlike std::complex, its product has no slow path for infinities, and its parts may be vectors.
template <class Part>
struct Complex {
  Part re;
  Part im;

  HWY_INLINE Complex operator+(const Complex& other) const { return {re + other.re, im + other.im}; }
  HWY_INLINE Complex operator-(const Complex& other) const { return {re - other.re, im - other.im}; }
  HWY_INLINE Complex operator*(const Complex& other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
  HWY_INLINE Complex operator*(Part factor) const { return {re * factor, im * factor}; }
  HWY_INLINE Complex plusITimes(const Complex& other) const { return {re - other.im, im + other.re}; }
  HWY_INLINE Complex minusITimes(const Complex& other) const { return {re + other.im, im - other.re}; }
};

// One item from each of several rows. With a row to a lane, no butterfly needs a shuffle, whatever the length.
template <class T>
using Pack = Complex<Vector<T>>;

template <class T>
inline constexpr Index kLanes = kVectorBytes / sizeof(T);

template <class T>
HWY_INLINE Pack<T> inEveryLane(const Complex<T>& value) {
  return {hn::Set(Lanes<T>(), value.re), hn::Set(Lanes<T>(), value.im)};
}

// exp(-2 pi i power / order), exact on the axes.
Complex<double> preciseRoot(std::int64_t power, std::int64_t order);

template <class T>
Complex<T> rootOfUnity(std::int64_t power, std::int64_t order) {
  const Complex<double> root = preciseRoot(power, order);
  return {static_cast<T>(root.re), static_cast<T>(root.im)};
}

}  // namespace nd::kernels::fft
