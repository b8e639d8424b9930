// The loops under the filters of ndwasm/signal and ndwasm/ndimage. Those entries check what users pass, and pad it.
#pragma once

#include <utility>

#include "core/tensor.h"

namespace nd {

// Runs a cascade of recursive filters along an axis, in float64 or complex128, and gives the output and the last state.
// `sections` is [sections, 2, order + 1], with numerators and denominators, and each denominator starts with 1.
// `state` broadcasts to the other axes of `x`, followed by [sections, order].
std::pair<Tensor, Tensor> recursiveFilter(const Tensor& sections, const Tensor& x, int axis, const Tensor& state,
                                          bool backwards);

// For each place where `weights` fits inside `a`, the sum of their products. Both have the same number of axes. With
// `skipsZeros`, an infinity or NaN under a weight of zero does not count.
Tensor correlateWindows(const Tensor& a, const Tensor& weights, bool skipsZeros);

// For each place where `footprint` fits inside `a`, the item of that rank among those where the footprint is true.
// NaN ranks highest, as in `sort`, and a zero loses its sign.
Tensor rankWindows(const Tensor& a, const Tensor& footprint, int rank);

// Resamples along the last axis. `phases` has a row of taps for each of the `up` steps between two samples. Output i is
// at step t = firstStep + i * down, and is the sum of x[floor(t / up) + k] * phases[t % up][k] wherever x exists.
Tensor polyphase(const Tensor& x, const Tensor& phases, std::int64_t firstStep, int down, std::int64_t count);

}  // namespace nd
