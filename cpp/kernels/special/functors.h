// Turns a special function, which is written for doubles alone, into a functor for both precisions. float32 then has
// results that are rounded only once, and costs no code.
#pragma once

#include <array>
#include <concepts>

#include "kernels/elementwise/batch.h"

namespace nd::kernels::special {

using Doubles = Batch<double>;

template <auto kFunction, int kCost>
struct OnItems {
  static constexpr int kWork = kCost;

  template <std::floating_point T, class... Rest>
  T operator()(T first, Rest... rest) const {
    return static_cast<T>(kFunction(first, rest...));
  }
};

template <auto kFunction, int kCost>
struct OnBatches {
  static constexpr int kWork = kCost;

  template <class... Rest>
  Doubles operator()(Doubles first, Batch<Rest>... rest) const {
    return kFunction(first, rest...);
  }

  template <class... Rest>
  Batch<float> operator()(Batch<float> first, Batch<Rest>... rest) const {
    const std::array halves = {kFunction(halfOf(first, 0), halfOf(rest, 0)...),
                               kFunction(halfOf(first, 1), halfOf(rest, 1)...)};
    return Batch<float>::from([&](int i) {
      const hn::Half<Lanes<float>> pair;
      const Doubles& half = halves[i / 2];
      return hn::Combine(Lanes<float>(), hn::DemoteTo(pair, half[i % 2 * 2 + 1]), hn::DemoteTo(pair, half[i % 2 * 2]));
    });
  }

 private:
  static Doubles halfOf(Batch<float> x, int half) {
    return Doubles::from([&](int i) {
      const Vector<float> four = x[2 * half + i / 2];
      return i % 2 == 0 ? hn::PromoteLowerTo(Lanes<double>(), four) : hn::PromoteUpperTo(Lanes<double>(), four);
    });
  }
};

// A function of batches at a single point.
inline double at(Doubles (*function)(Doubles), double x) { return hn::GetLane(function(x)[0]); }

}  // namespace nd::kernels::special
