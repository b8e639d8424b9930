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

}  // namespace nd::kernels
