// Resampling along one axis, by Pillow's rules.
#pragma once

#include <cstdint>
#include <vector>

#include "core/dtype.h"

namespace nd::kernels {

enum class ResizeFilter : std::uint8_t { Bilinear, Bicubic, Lanczos };

// The weights of the inputs for each output. When shrinking, the filter is stretched, so that nothing aliases.
struct Taps {
  Taps(ResizeFilter filter, Index inputs, Index outputs);

  struct Run {
    Index firstInput;
    Index firstWeight;
    Index count;
  };
  Index inputs;
  std::vector<Run> runs;
  std::vector<double> weights;
};

// The items are contiguous, as [lines, taps.inputs, channels]. For uint8, float32 and float64.
void resample(DType dtype, const char* items, Index lines, Index channels, const Taps& taps, char* results);

}  // namespace nd::kernels
