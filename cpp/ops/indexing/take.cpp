#include "ops/indexing/take.h"

#include "ops/elementwise/where_and_clip.h"
#include "ops/indexing/get_and_set.h"
#include "ops/shape/axes.h"
#include "ops/shape/joining.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// The axes of the offsets take the place of one axis.
IndexPlan planInPlaceOf(const Tensor& a, int axis, const Tensor& offsets) {
  Shape shape = a.shape().slice(0, axis);
  Strides strides = a.strides().slice(0, axis);
  shape.append(offsets.shape());
  strides.append(Strides::filled(offsets.ndim(), 0));
  shape.append(a.shape().slice(axis + 1, a.ndim()));
  strides.append(a.strides().slice(axis + 1, a.ndim()));
  checkedCount(shape, 1);
  Tensor aligned = offsets;
  for (int after = axis + 1; after < a.ndim(); ++after) aligned = aligned.expanded(aligned.ndim());
  return {a.view(shape, strides), aligned, false};
}

}  // namespace

IndexPlan planFlat(const Tensor& a, const Tensor& indices, IndexMode mode) {
  if (a.isContiguous() || a.ndim() == 1) {
    const Tensor flat = reshape(a, {a.size()});
    return planInPlaceOf(flat, 0, positionsIn(indices, a.size(), mode, 0, flat.stride(0)));
  }
  const std::vector<Tensor> coordinates = unravelIndex(positionsIn(indices, a.size(), mode), a.shape());
  return planIndex(a, {coordinates.begin(), coordinates.end()});
}

IndexPlan planAlongAxis(const Tensor& a, const Tensor& indices, std::optional<int> axis) {
  const int ndim = axis ? a.ndim() : 1;
  const int along = normalizeAxis(axis.value_or(0), ndim);
  if (indices.ndim() != ndim) fail(ErrorKind::Value, "indices must be {}-d, got shape {}", ndim, indices.shape());
  if (indices.dtype() == Type::Bool) fail(ErrorKind::Index, "indices must be integers, got bool");
  if (!axis) return planFlat(a, indices);
  Shape shape = indices.shape();
  for (int other = 0; other < ndim; ++other) {
    if (other == along || a.shape(other) == 1) continue;
    if (shape[other] != 1 && shape[other] != a.shape(other)) {
      fail(ErrorKind::Index, "indices of shape {} do not match shape {} on axis {}", indices.shape(), a.shape(), other);
    }
    shape[other] = a.shape(other);
  }
  return {a.selected(along, 0).expanded(along).broadcast(shape),
          checkedPositions(indices, a.shape(along), along, a.stride(along)), false};
}

Tensor take(const Tensor& a, const Tensor& indices, std::optional<int> axis, const MaybeTensor& out, IndexMode mode) {
  // Flattening a view costs less than working out the coordinates, unless few elements are taken.
  if (!axis && indices.size() < a.size() / 16) return deliver(gatherItems(planFlat(a, indices, mode)), out);
  const auto [source, along] = flatOrAlong(a, axis);
  const Tensor offsets = positionsIn(indices, source.shape(along), mode, along, source.stride(along));
  return deliver(gatherItems(planInPlaceOf(source, along, offsets)), out);
}

Tensor takeAlongAxis(const Tensor& a, const Tensor& indices, std::optional<int> axis) {
  return gatherItems(planAlongAxis(a, indices, axis));
}

Tensor compress(const Tensor& condition, const Tensor& a, std::optional<int> axis, const MaybeTensor& out) {
  if (condition.ndim() != 1) fail(ErrorKind::Value, "the condition must be 1-d, got shape {}", condition.shape());
  return take(a, flatnonzero(condition), axis, out);
}

Tensor extract(const Tensor& condition, const Tensor& a) { return take(a, flatnonzero(condition)); }

Tensor choose(const Tensor& indices, const std::vector<Tensor>& choices, const MaybeTensor& out, IndexMode mode) {
  const DType dtype = resultType(choices);
  std::vector<Tensor> layers = choices;
  for (Tensor& layer : layers) layer = converted(layer, dtype);
  layers = broadcastArrays(layers);
  const int ndim = broadcastShapes(indices.shape(), layers[0].shape()).size();
  for (Tensor& layer : layers) layer = withLeadingAxes(layer, ndim + 1);
  const Tensor positions = coordinatesIn(indices, static_cast<Index>(layers.size()), mode);
  return deliver(takeAlongAxis(concatenate(layers), withLeadingAxes(positions, ndim + 1), 0).selected(0, 0), out,
                 Casting::Unsafe);
}

Tensor select(const std::vector<Tensor>& conditions, const std::vector<Tensor>& choices, const Tensor& fallback) {
  if (conditions.size() != choices.size() || conditions.empty()) {
    fail(ErrorKind::Value, "there must be one choice for each condition, and at least one: got {} for {}",
         choices.size(), conditions.size());
  }
  std::vector<Tensor> all = choices;
  all.push_back(fallback);
  const DType dtype = resultType(all);
  Tensor result = converted(fallback, dtype);
  for (std::size_t i = conditions.size(); i-- > 0;) {
    if (conditions[i].dtype() != Type::Bool)
      fail(ErrorKind::Type, "condition {} is {}, not bool", i, conditions[i].dtype());
    result = where(conditions[i], converted(choices[i], dtype), result);
  }
  return result;
}

}  // namespace nd
