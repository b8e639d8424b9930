// The methods of a Generator that take an `out` and a float dtype, by default float64.
#pragma once

#include <string>

#include "ops/random/parameters.h"

namespace nd::random {

using MaybeDType = std::optional<DType>;

Tensor random(Source& bits, const Size& size, MaybeDType dtype, const MaybeTensor& out);
Tensor standardNormal(Source& bits, const Size& size, MaybeDType dtype, const MaybeTensor& out);
// `method` is "zig" for the ziggurat, which is the default, or "inv" for inversion.
Tensor standardExponential(Source& bits, const Size& size, MaybeDType dtype, const std::optional<std::string>& method,
                           const MaybeTensor& out);
Tensor standardGamma(Source& bits, const Tensor& shape, const Size& size, MaybeDType dtype, const MaybeTensor& out);

}  // namespace nd::random
