#pragma once

#include "core/dtype.h"

namespace nd::kernels {

// Contiguous and aligned runs. Output i is the sum of signal[firstLag + i + k] * taps[k] over every k for which both
// exist. Nothing is padded, so an infinite tap spoils only the outputs that use it.
struct Correlation {
  const char* signal;
  Index signalLength;
  const char* taps;
  Index tapCount;
  char* outputs;
  Index outputCount;
  Index firstLag;
};

// For float32, float64, uint32 and uint64, on several threads if it is large.
void correlate(DType dtype, const Correlation& correlation);

// Outputs that lie between the samples. There are `count` steps from one sample to the next, each with its own taps.
struct Phases {
  Index count;
  std::int64_t firstStep;
  Index stepsPerOutput;
};

// An output at step t uses row t % count of the taps, at a lag of firstLag + floor(t / count). For float32 and float64.
void correlateInPhases(DType dtype, const Correlation& correlation, const Phases& phases);

}  // namespace nd::kernels
