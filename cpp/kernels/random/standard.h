// The distributions that have no parameters. T is float or double, and each has a stream of its own.
#pragma once

#include <span>

#include "kernels/random/pcg64.h"

namespace nd::kernels::random {

template <class T>
void fillUniform(Pcg64& bits, std::span<T> samples);
template <class T>
void fillNormal(Pcg64& bits, std::span<T> samples);
void fillExponential(Pcg64& bits, std::span<double> samples);

double standardNormal(Pcg64& bits);
double standardExponential(Pcg64& bits);

}  // namespace nd::kernels::random
