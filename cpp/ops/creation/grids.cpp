#include "ops/creation/grids.h"

#include <algorithm>
#include <array>

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/ranges.h"
#include "ops/indexing/positions.h"
#include "ops/shape/axes.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd {

Tensor logspace(const Tensor& start, const Tensor& stop, std::int64_t count, bool endpoint, const Tensor& base,
                std::optional<DType> dtype, int axis) {
  const int ndim = std::max({start.ndim(), stop.ndim(), base.ndim()});
  const auto aligned = [&](const Tensor& operand) {
    return base.ndim() > 0 ? withLeadingAxes(operand, ndim) : operand;
  };
  const DType natural = inexactOf(resultType(std::array{aligned(start), aligned(stop)}));
  const Tensor exponents = linspace(aligned(start), aligned(stop), count, endpoint, natural.widened(), axis).first;
  const Tensor samples = apply<"power">(base.ndim() > 0 ? expandDims(aligned(base), {axis}) : base, exponents);
  return converted(samples, dtype.value_or(resultType(std::array{exponents.reinterpreted(natural), base})));
}

Tensor geomspace(const Tensor& start, const Tensor& stop, std::int64_t count, bool endpoint, std::optional<DType> dtype,
                 int axis) {
  if (!allTrue(start) || !allTrue(stop)) fail(ErrorKind::Value, "a geometric sequence cannot include zero");
  const DType working =
      inexactOf(promoteTypes(promoteTypes(start.dtype(), stop.dtype()), dtype.value_or(Type::Float64))).widened();
  // Dividing by the sign of `start` moves it onto the positive real axis, where its logarithm is real.
  const Tensor sign = apply<"sign">(converted(start, working));
  const Tensor first = apply<"divide">(converted(start, working), sign);
  const Tensor last = apply<"divide">(converted(stop, working), sign);
  const Tensor samples = logspace(apply<"log10">(first), apply<"log10">(last), count, endpoint, weakFloat(10));
  if (count > 0) assign(samples.selected(0, 0), first);
  if (count > 1 && endpoint) assign(samples.selected(0, samples.shape(0) - 1), last);
  return converted(moveaxis(apply<"multiply">(samples, sign), {0}, {axis}), dtype.value_or(working));
}

std::vector<Tensor> openGrid(const std::vector<Tensor>& vectors) {
  std::vector<Tensor> grid = vectors;
  for (int axis = 0; Tensor& vector : grid)
    vector = alongAxis(reshape(vector, {-1}), axis++, static_cast<int>(grid.size()));
  return grid;
}

Tensor denseGrid(const std::vector<Tensor>& vectors, DType dtype) {
  Shape shape = {static_cast<Index>(vectors.size())};
  for (const Tensor& vector : vectors) shape.append(vector.size());
  Tensor grid = Tensor::empty(shape, dtype);
  for (Index layer = 0; const Tensor& vector : openGrid(vectors)) assign(grid.selected(0, layer++), vector);
  return grid;
}

std::vector<Tensor> meshgrid(const std::vector<Tensor>& vectors, bool copies, bool sparse,
                             const std::string& indexing) {
  if (indexing != "xy" && indexing != "ij") fail(ErrorKind::Value, "indexing must be 'xy' or 'ij', got '{}'", indexing);
  std::vector<Tensor> grid = sparse ? openGrid(vectors) : broadcastArrays(openGrid(vectors));
  double copiedBytes = 0;
  for (const Tensor& layer : grid) copiedBytes += copies ? layer.nbytes() : 0;
  requireRoom(copiedBytes);
  for (Tensor& layer : grid) {
    if (indexing == "xy" && grid.size() > 1) layer = layer.swapped(0, 1);
    if (copies) layer = copy(layer);
  }
  return grid;
}

std::vector<Tensor> crossIndex(const std::vector<Tensor>& selections) {
  std::vector<Tensor> vectors = selections;
  for (Tensor& vector : vectors) {
    if (vector.ndim() != 1) fail(ErrorKind::Value, "each index must be 1-d, got shape {}", vector.shape());
    if (vector.dtype() == Type::Bool) vector = flatnonzero(vector);
    if (countsAsIntegers(vector)) vector = astype(vector, Type::Int32);
  }
  return openGrid(vectors);
}

}  // namespace nd
