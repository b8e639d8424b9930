#include "ops/indexing/put.h"

#include <algorithm>

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/ranges.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/indexing/get_and_set.h"
#include "ops/indexing/take.h"
#include "ops/shape/axes.h"
#include "ops/shape/repetition.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// The values in the tensor's dtype, repeated to fill a shape or, if there is just one, to be broadcast to it.
Tensor cycled(const Tensor& values, DType dtype, const Shape& shape) {
  return resize(converted(values, dtype), values.size() == 1 ? Shape() : shape);
}

Tensor checkedMask(const Tensor& a, const Tensor& mask, const Tensor& values) {
  requireWritable(a);
  if (mask.size() != a.size())
    fail(ErrorKind::Value, "a mask of shape {} does not match shape {}", mask.shape(), a.shape());
  if (!values.isLiteral()) requireCast(values.dtype(), a.dtype(), Casting::Safe);
  return reshape(truthOf(mask), a.shape());
}

}  // namespace

void put(const Tensor& a, const Tensor& indices, const Tensor& values, IndexMode mode) {
  requireWritable(a);
  if (values.size() == 0 && a.size() > 0) return;
  scatterItems(planFlat(a, indices, mode), cycled(values, a.dtype(), indices.shape()));
}

void putAlongAxis(const Tensor& a, const Tensor& indices, const Tensor& values, std::optional<int> axis) {
  scatterItems(planAlongAxis(a, indices, axis), values);
}

void putmask(const Tensor& a, const Tensor& mask, const Tensor& values) {
  const Tensor chosen = checkedMask(a, mask, values);
  if (values.size() > 0) assign(a, where(chosen, cycled(values, a.dtype(), a.shape()), converted(a, a.dtype())));
}

void place(const Tensor& a, const Tensor& mask, const Tensor& values) {
  const IndexPlan plan = planIndex(a, {checkedMask(a, mask, values)});
  if (values.size() == 0 && plan.view.size() > 0) fail(ErrorKind::Value, "there are no values to place");
  scatterItems(plan, cycled(values, a.dtype(), plan.view.shape()));
}

void copyto(const Tensor& target, const Tensor& source, Casting casting, const MaybeTensor& mask) {
  requireAssignable(source, target.dtype(), casting);
  if (!mask) return assign(target, source);
  if (!mask->isLiteral()) requireCast(mask->dtype(), Type::Bool, Casting::Safe);
  assign(target, where(mask->broadcast(target.shape()), converted(source, target.dtype()), target));
}

void fillDiagonal(const Tensor& a, const Tensor& values, bool wrap) {
  requireAxes(a, 2);
  if (a.ndim() > 2 && a.shape() != Shape::filled(a.ndim(), a.shape(0))) {
    fail(ErrorKind::Value, "all axes must have the same length, got shape {}", a.shape());
  }
  std::int64_t step = 0;
  for (const Index stride : contiguousStrides(a.shape(), 1)) step += stride;
  const Index count =
      wrap && a.size() > 0 ? static_cast<Index>((a.size() - 1) / step + 1) : std::min(a.shape(0), a.shape(1));
  put(a, apply<"multiply">(iota(count), weakInteger(step)), values);
}

}  // namespace nd
