// Elementwise functions that are composed from others.
#pragma once

#include <utility>
#include <vector>

#include "core/tensor.h"

namespace nd {

// To even on a tie, after scaling by a power of ten in the tensor's own precision, as NumPy does.
Tensor roundTo(const Tensor& a, int decimals = 0, const MaybeTensor& out = {});
Tensor sinc(const Tensor& x);
Tensor angle(const Tensor& z, bool degrees = false);

// Nothing, or for each of two results a tensor to write it to or nothing.
using TwoOutputs = std::optional<std::vector<MaybeTensor>>;
using TwoResults = std::pair<Tensor, Tensor>;

TwoResults divmod(const Tensor& a, const Tensor& b, const TwoOutputs& out = {}, const MaybeTensor& where = {});
TwoResults fractionAndWhole(const Tensor& x, const TwoOutputs& out = {}, const MaybeTensor& where = {});
TwoResults mantissaAndExponent(const Tensor& x, const TwoOutputs& out = {}, const MaybeTensor& where = {});

}  // namespace nd
