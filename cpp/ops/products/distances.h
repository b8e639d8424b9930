// SciPy's cdist and pdist, for ndwasm/spatial.
#pragma once

#include <string>

#include "core/tensor.h"

namespace nd {

Tensor cdist(const Tensor& from, const Tensor& to, const std::string& metric, const MaybeTensor& out);
Tensor pdist(const Tensor& points, const std::string& metric, const MaybeTensor& out);

}  // namespace nd
