#include "ops/sorting/searching.h"

#include "kernels/sort/search.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/indexing/index_plan.h"
#include "ops/nonnumeric/conversion.h"
#include "ops/reduction/reductions.h"
#include "ops/sorting/sorting.h"
#include "runtime/error.h"

namespace nd {
namespace {

// Promoting `a` would copy all of it for the sake of a few values, so its dtype stays if it holds them.
DType comparedType(const Tensor& a, const Tensor& values) {
  const DType common = promoteTypes(a.dtype(), typeBeside(values, a.dtype()));
  if (common == a.dtype() || !common.isReal() || values.size() >= a.size()) return common;
  const bool comparesAlike = a.itemsize() < 8 || values.weak() == Weak::Integer;
  return comparesAlike && allTrue(convertedExactly(values, a.dtype()).second) ? a.dtype() : common;
}

Tensor checkedSorter(const Tensor& sorter, const Tensor& a) {
  if (sorter.ndim() != 1 || !sorter.dtype().isReal())
    fail(ErrorKind::Type, "sorter must be a vector of integers, got {} of shape {}", sorter.dtype(), sorter.shape());
  if (sorter.size() != a.size()) fail(ErrorKind::Value, "sorter has {} items for {}", sorter.size(), a.size());
  if (anyTrue(apply<"less">(sorter, weakInteger(0))) || anyTrue(apply<"greaterEqual">(sorter, weakInteger(a.size()))))
    fail(ErrorKind::Value, "sorter has an index out of range for length {}", a.size());
  return checkedPositions(sorter, a.size(), 0);
}

bool isSorted(const Tensor& vector) {
  const Tensor order = argsort(vector);
  return std::ranges::is_sorted(order.items<std::int32_t>());
}

}  // namespace

std::pair<Tensor, Tensor> convertedExactly(const Tensor& values, DType dtype) {
  // This drops the literal flag, so that a value out of range wraps in the next cast instead of throwing.
  const Tensor given = converted(values, values.dtype());
  const Tensor result = converted(given, dtype);
  return {result, apply<"equal">(result, given)};
}

Tensor searchsorted(const Tensor& a, const Tensor& values, Side side, const MaybeTensor& sorter) {
  if (a.ndim() != 1) fail(ErrorKind::Value, "the sorted tensor must have one axis, got shape {}", a.shape());
  const DType dtype = comparedType(a, values);
  const Tensor items = converted(a, dtype);
  const Tensor sought = contiguous(converted(values, values.dtype()), dtype);
  const MaybeTensor order = sorter ? MaybeTensor(checkedSorter(*sorter, a)) : std::nullopt;
  kernels::KeyColumns itemKeys;
  kernels::KeyColumns soughtKeys;
  kernels::appendKeyColumns(itemKeys, dtype, items.data(), items.stride(0));
  kernels::appendKeyColumns(soughtKeys, dtype, sought.data(), dtype.itemsize());
  Tensor places = Tensor::empty(values.shape(), Type::Int32);
  kernels::searchSorted({itemKeys, a.size(), order ? order->items<std::int32_t>().data() : nullptr}, soughtKeys,
                        values.size(), side == Side::Right, places.items<std::int32_t>().data());
  return places;
}

Tensor digitize(const Tensor& x, const Tensor& bins, bool right) {
  if (!x.dtype().isReal() || !bins.dtype().isReal())
    fail(ErrorKind::Type, "x and bins must be real, got {} and {}", x.dtype(), bins.dtype());
  if (bins.ndim() != 1) fail(ErrorKind::Value, "bins must have one axis, got shape {}", bins.shape());
  const Side side = right ? Side::Left : Side::Right;
  if (isSorted(bins)) return searchsorted(bins, x, side);
  const Tensor reversed = bins.sliced(0, bins.size() - 1, bins.size(), -1);
  if (!isSorted(reversed)) fail(ErrorKind::Value, "bins must be monotonically increasing or decreasing");
  return apply<"subtract">(weakInteger(bins.size()), searchsorted(reversed, x, side));
}

}  // namespace nd
