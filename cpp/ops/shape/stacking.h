// Joining tensors along a fixed axis, and cutting them into views.
#pragma once

#include <optional>
#include <vector>

#include "core/tensor.h"

namespace nd {

Tensor vstack(const std::vector<Tensor>& tensors, std::optional<DType> dtype = std::nullopt,
              Casting casting = Casting::SameKind);
Tensor hstack(const std::vector<Tensor>& tensors, std::optional<DType> dtype = std::nullopt,
              Casting casting = Casting::SameKind);
Tensor dstack(const std::vector<Tensor>& tensors);
Tensor columnStack(const std::vector<Tensor>& tensors);

// A tensor, or a list of further blocks.
struct Blocks {
  MaybeTensor tensor;
  std::vector<Blocks> parts;
};
// The innermost lists join along the last axis, those around them along the one before, and so on.
Tensor block(const Blocks& blocks);

std::vector<Tensor> unstack(const Tensor& a, int axis = 0);
// `cuts` is the number of sections, or a vector of the positions between them.
std::vector<Tensor> arraySplit(const Tensor& a, const Tensor& cuts, int axis = 0);
// The same, except that a number of sections must divide the axis.
std::vector<Tensor> split(const Tensor& a, const Tensor& cuts, int axis = 0);

}  // namespace nd
