#pragma once

#include <string>

#include "core/tensor.h"

namespace nd::io {

// The .npy file of any view, as uint8 pieces of a few megabytes, counted from 0. Nothing after the last.
MaybeTensor npyPiece(const Tensor& a, Index number);

// XXH3-128 of that file, in hex.
std::string digest(const Tensor& a);

}  // namespace nd::io
