// The continuous distributions that take more than a formula, apart from those in standard.h and gamma.h.
#pragma once

#include "kernels/random/standard.h"

namespace nd::kernels::random {

// Samples with a scale of 1. Drawing all the bits first lets the processor overlap the arithmetic of many samples.
void manyRayleigh(Source& bits, std::span<double> samples);
void manyLogistic(Source& bits, std::span<double> samples);

double triangular(Source& bits, double left, double mode, double right);
double vonMises(Source& bits, double mean, double concentration);
double wald(Source& bits, double mean, double scale);

}  // namespace nd::kernels::random
