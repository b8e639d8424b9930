// The distributions that have no parameters. T is float or double, and each has a stream of its own.
#pragma once

#include <span>

#include "kernels/random/source.h"

namespace nd::kernels::random {

// This instantiates the spans. If a function's address is taken before the types of its parameters are complete, Clang
// declares it with a wrong signature, and link-time optimisation then refuses it.
static_assert(sizeof(std::span<float>) == sizeof(std::span<double>));

template <class T>
void fillUniform(Pcg64& bits, std::span<T> samples);
template <class T>
void fillNormal(Pcg64& bits, std::span<T> samples);
template <class T>
void fillExponential(Pcg64& bits, std::span<T> samples);

// The sample that one of those would give first.
template <class T, class Bits>
T drawOne(Bits& bits, void (*fill)(Bits&, std::span<T>)) {
  T sample = 0;
  fill(bits, {&sample, 1});
  return sample;
}

double standardNormal(Source& bits);
double standardExponential(Source& bits);

// What as many calls of `unit` and of those two would give.
void manyUniform(Source& bits, std::span<double> samples);
void manyNormal(Source& bits, std::span<double> samples);
void manyExponential(Source& bits, std::span<double> samples);

}  // namespace nd::kernels::random
