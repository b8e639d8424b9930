#include "ops/shape/repetition.h"

#include <algorithm>

#include "ops/common/integers.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/indexing/take.h"
#include "ops/shape/axes.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// Each shifted axis cuts the tensor in two, and the halves trade places.
void copyRolled(const Tensor& target, const Tensor& source, const Shape& shifts, int axis) {
  while (axis < source.ndim() && shifts[axis] == 0) ++axis;
  if (axis == source.ndim()) return assign(target, source);
  const Index shift = shifts[axis];
  const Index rest = source.shape(axis) - shift;
  copyRolled(target.sliced(axis, shift, rest), source.sliced(axis, 0, rest), shifts, axis + 1);
  copyRolled(target.sliced(axis, 0, shift), source.sliced(axis, rest, shift), shifts, axis + 1);
}

enum class Repeated : std::uint8_t { WholeAxis, EachElement };

// One copy of a view that has an axis of stride 0 beside each repeated one.
Tensor copyRepeated(const Tensor& a, const Shape& counts, Repeated what) {
  Shape shape = a.shape();
  for (int axis = 0; axis < a.ndim(); ++axis) {
    shape[axis] = checkedLength(std::int64_t{shape[axis]} * checkedLength(counts[axis]));
  }
  if (checkedCount(shape, a.itemsize()) == 0) return Tensor::empty(shape, a.dtype());
  Shape lengths;
  Strides strides;
  // Leaving out lengths of 1 keeps the view within the limit on axes.
  const auto addAxis = [&](Index length, Index stride) {
    if (length == 1) return;
    lengths.append(length);
    strides.append(stride);
  };
  for (int axis = 0; axis < a.ndim(); ++axis) {
    if (what == Repeated::WholeAxis) addAxis(counts[axis], 0);
    addAxis(a.shape(axis), a.stride(axis));
    if (what == Repeated::EachElement) addAxis(counts[axis], 0);
  }
  return reshape(copy(a.view(lengths, strides)), shape);
}

}  // namespace

Tensor roll(const Tensor& a, const std::vector<std::int64_t>& shifts, const std::optional<Axes>& axes) {
  if (!axes) return reshape(roll(reshape(a, {a.size()}), shifts, Axes{0}), a.shape());
  const auto pairs = static_cast<std::size_t>(
      broadcastShapes({static_cast<Index>(shifts.size())}, {static_cast<Index>(axes->size())})[0]);
  Shape totals = Shape::filled(a.ndim(), 0);
  for (std::size_t i = 0; i < pairs; ++i) {
    const int axis = normalizeAxis((*axes)[i % axes->size()], a.ndim());
    const std::int64_t length = std::max<Index>(a.shape(axis), 1);
    totals[axis] = static_cast<Index>((shifts[i % shifts.size()] % length + length + totals[axis]) % length);
  }
  Tensor result = emptyLike(a, a.dtype());
  if (result.size() > 0) copyRolled(result, a, totals, 0);
  return result;
}

Tensor tile(const Tensor& a, const Shape& repeats) {
  Shape counts = Shape::filled(a.ndim() - repeats.size(), 1);
  counts.append(repeats);
  return copyRepeated(withLeadingAxes(a, counts.size()), counts, Repeated::WholeAxis);
}

Tensor repeat(const Tensor& a, const Tensor& repeats, std::optional<int> axis) {
  const Tensor whole = wholeNumbers(repeats, "repeats");
  const std::span<const std::int64_t> counts = whole.items<const std::int64_t>();
  const auto [source, along] = flatOrAlong(a, axis);
  if (whole.ndim() > 1 || (whole.size() != 1 && whole.size() != source.shape(along))) {
    fail(ErrorKind::Value, "repeats of shape {} do not match an axis of length {}", whole.shape(), source.shape(along));
  }
  if (counts.size() == 1) {
    Shape perAxis = Shape::filled(source.ndim(), 1);
    perAxis[along] = checkedLength(counts[0]);
    return copyRepeated(source, perAxis, Repeated::EachElement);
  }
  std::int64_t total = 0;
  for (const std::int64_t count : counts) total += checkedLength(count);
  const Tensor positions = Tensor::empty({checkedLength(total)}, Type::Int32);
  std::int32_t* next = positions.items<std::int32_t>().data();
  for (std::int32_t position = 0; const std::int64_t count : counts) {
    next = std::fill_n(next, static_cast<Index>(count), position++);
  }
  return take(source, positions, along);
}

Tensor resize(const Tensor& a, const Shape& shape) {
  const Index count = checkedCount(shape, a.itemsize());
  if (a.size() == 0) return zeros(shape, a.dtype());
  const Tensor flat = reshape(a, {a.size()});
  const Tensor result = Tensor::empty({count}, a.dtype());
  const Index rest = count % a.size();
  assign(reshape(result.sliced(0, 0, count - rest), {count / a.size(), a.size()}), flat);
  assign(result.sliced(0, count - rest, rest), flat.sliced(0, 0, rest));
  return reshape(result, shape);
}

}  // namespace nd
