// Samples, drawn in C order. Parameters broadcast to `size`, or without one to each other.
#pragma once

#include <optional>

#include "core/tensor.h"
#include "kernels/random/pcg64.h"

namespace nd::random {

using kernels::random::Pcg64;
using Size = std::optional<Shape>;

// The shape of the samples for these parameters.
Shape sampleShape(const Size& size, const Tensor& first, const Tensor& second);

Tensor random(Pcg64& bits, const Size& size, DType dtype, const MaybeTensor& out);
Tensor standardNormal(Pcg64& bits, const Size& size, DType dtype, const MaybeTensor& out);
Tensor uniform(Pcg64& bits, const Tensor& low, const Tensor& high, const Size& size);
Tensor normal(Pcg64& bits, const Tensor& mean, const Tensor& deviation, const Size& size);
Tensor lognormal(Pcg64& bits, const Tensor& mean, const Tensor& sigma, const Size& size);
Tensor exponential(Pcg64& bits, const Tensor& scale, const Size& size);
Tensor gamma(Pcg64& bits, const Tensor& shape, const Tensor& scale, const Size& size);
Tensor beta(Pcg64& bits, const Tensor& a, const Tensor& b, const Size& size);
Tensor binomial(Pcg64& bits, const Tensor& trials, const Tensor& chance, const Size& size);
Tensor poisson(Pcg64& bits, const Tensor& mean, const Size& size);

// A parameter as contiguous float64, or a TypeError if it is not real.
Tensor realParameter(const Tensor& values, std::string_view name);

}  // namespace nd::random
