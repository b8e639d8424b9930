// Small forward transforms of the packs x[0], x[step], ... Each reads all of its inputs and then calls emit(k, output).
#pragma once

#include <array>

#include "kernels/fft/pack.h"

namespace nd::kernels::fft {

// Beyond this, a prime factor costs less as a convolution.
inline constexpr Index kLargestRadix = 97;

template <class T>
struct Radix {
  Index size;
  const Complex<T>* roots;  // For each k and j from 1 to size / 2, its root of unity to the power j * k.
};

template <class P>
HWY_INLINE std::array<P, 4> transformFour(const P& a, const P& b, const P& c, const P& d) {
  const P evenSum = a + c;
  const P evenDifference = a - c;
  const P oddSum = b + d;
  const P oddDifference = b - d;
  return {evenSum + oddSum, evenDifference.minusITimes(oddDifference), evenSum - oddSum,
          evenDifference.plusITimes(oddDifference)};
}

template <class T>
HWY_INLINE void butterflyOfEight(Radix<T> radix, const Pack<T>* x, Index step, const auto& emit) {
  Pack<T> sums[4];
  Pack<T> differences[4];
#pragma clang loop unroll(full)
  for (Index j = 0; j < 4; ++j) {
    sums[j] = x[j * step] + x[(j + 4) * step];
    differences[j] = x[j * step] - x[(j + 4) * step];
  }
  const auto even = transformFour(sums[0], sums[1], sums[2], sums[3]);
#pragma clang loop unroll(full)
  for (Index k = 0; k < 4; ++k) emit(2 * k, even[k]);

  const Vector<T> halfRootTwo = hn::Set(Lanes<T>(), radix.roots[0].re);
  const Pack<T> across = (differences[1] - differences[3]) * halfRootTwo;
  const Pack<T> along = (differences[1] + differences[3]) * halfRootTwo;
  emit(1, (differences[0] + across).minusITimes(along + differences[2]));
  emit(7, (differences[0] + across).plusITimes(along + differences[2]));
  emit(3, (differences[0] - across).minusITimes(along - differences[2]));
  emit(5, (differences[0] - across).plusITimes(along - differences[2]));
}

// Inputs j and size - j share their cosines and sines, and so do those outputs. A kSize of 0 stands for any size.
template <Index kSize, class T>
HWY_INLINE void oddButterfly(Radix<T> radix, const Pack<T>* x, Index step, const auto& emit) {
  constexpr Index kMostPairs = (kSize == 0 ? kLargestRadix : kSize) / 2;
  constexpr int kUnrolled = kSize == 0 ? 1 : kMostPairs;
  const Index size = kSize == 0 ? radix.size : kSize;
  Pack<T> sums[kMostPairs];
  Pack<T> differences[kMostPairs];
  const Pack<T> first = x[0];
  Pack<T> total = first;
#pragma clang loop unroll_count(kUnrolled)
  for (Index j = 1; j <= size / 2; ++j) {
    sums[j - 1] = x[j * step] + x[(size - j) * step];
    differences[j - 1] = x[j * step] - x[(size - j) * step];
    total = total + sums[j - 1];
  }
  emit(0, total);
#pragma clang loop unroll_count(kUnrolled)
  for (Index k = 1; k <= size / 2; ++k) {
    const Complex<T>* const roots = radix.roots + (k - 1) * (size / 2);
    Pack<T> root = inEveryLane(roots[0]);
    Pack<T> cosines = first + sums[0] * root.re;
    Pack<T> sines = differences[0] * root.im;
#pragma clang loop unroll_count(kUnrolled)
    for (Index j = 1; j < size / 2; ++j) {
      root = inEveryLane(roots[j]);
      cosines = cosines + sums[j] * root.re;
      sines = sines + differences[j] * root.im;
    }
    emit(k, cosines.plusITimes(sines));
    emit(size - k, cosines.minusITimes(sines));
  }
}

template <Index kSize, class T>
HWY_INLINE void butterfly(Radix<T> radix, const Pack<T>* x, Index step, const auto& emit) {
  if constexpr (kSize == 2) {
    const Pack<T> difference = x[0] - x[step];
    emit(0, x[0] + x[step]);
    emit(1, difference);
  } else if constexpr (kSize == 4) {
    const auto outputs = transformFour(x[0], x[step], x[2 * step], x[3 * step]);
#pragma clang loop unroll(full)
    for (Index k = 0; k < 4; ++k) emit(k, outputs[k]);
  } else if constexpr (kSize == 8) {
    butterflyOfEight(radix, x, step, emit);
  } else {
    oddButterfly<kSize>(radix, x, step, emit);
  }
}

}  // namespace nd::kernels::fft
