#include "ops/shape/stacking.h"

#include <algorithm>

#include "ops/common/integers.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/shape/axes.h"
#include "ops/shape/joining.h"
#include "runtime/error.h"

namespace nd {
namespace {

// Each section becomes a JavaScript object, so more than this would slowly exhaust the engine's memory.
constexpr std::int64_t kMostSections = 1 << 22;

std::vector<Tensor> withAtLeast(int ndim, const std::vector<Tensor>& tensors) {
  std::vector<Tensor> parts = asPythonArrays(tensors);
  for (Tensor& part : parts) part = withLeadingAxes(part, ndim);
  return parts;
}

void collectLeaves(const Blocks& blocks, int depth, std::vector<Tensor>& leaves) {
  if (!blocks.tensor && blocks.parts.empty()) fail(ErrorKind::Value, "a list of blocks cannot be empty");
  if (blocks.tensor.has_value() != (depth == 0)) fail(ErrorKind::Value, "the lists must all be nested equally deep");
  if (blocks.tensor) leaves.push_back(*blocks.tensor);
  for (const Blocks& part : blocks.parts) collectLeaves(part, depth - 1, leaves);
}

Tensor joinBlocks(const Blocks& blocks, int depth, const Tensor*& nextLeaf) {
  if (depth == 0) return *nextLeaf++;
  std::vector<Tensor> parts;
  parts.reserve(blocks.parts.size());
  for (const Blocks& part : blocks.parts) parts.push_back(joinBlocks(part, depth - 1, nextLeaf));
  return concatenate(parts, -depth);
}

// NumPy reads this axis from the shape, and so raises an IndexError for it.
Index lengthToSplit(const Tensor& a, int axis) {
  if (axis < -a.ndim() || axis >= a.ndim()) fail(ErrorKind::Index, "shape {} has no axis {}", a.shape(), axis);
  return a.shape(normalizeAxis(axis, a.ndim()));
}

}  // namespace

Tensor vstack(const std::vector<Tensor>& tensors, std::optional<DType> dtype, Casting casting) {
  return concatenate(withAtLeast(2, tensors), 0, {}, dtype, casting);
}

Tensor hstack(const std::vector<Tensor>& tensors, std::optional<DType> dtype, Casting casting) {
  return concatenate(withAtLeast(1, tensors), !tensors.empty() && tensors[0].ndim() > 1 ? 1 : 0, {}, dtype, casting);
}

Tensor dstack(const std::vector<Tensor>& tensors) {
  std::vector<Tensor> parts = asPythonArrays(tensors);
  for (Tensor& part : parts) part = atleast3d(part);
  return concatenate(parts, 2);
}

Tensor columnStack(const std::vector<Tensor>& tensors) {
  std::vector<Tensor> parts = withAtLeast(1, tensors);
  for (Tensor& part : parts) {
    if (part.ndim() == 1) part = part.expanded(1);
  }
  return concatenate(parts, 1);
}

Tensor block(const Blocks& blocks) {
  int depth = 0;
  for (const Blocks* first = &blocks; !first->parts.empty(); first = first->parts.data()) ++depth;
  std::vector<Tensor> leaves;
  collectLeaves(blocks, depth, leaves);
  int ndim = depth;
  for (const Tensor& leaf : leaves) ndim = std::max(ndim, leaf.ndim());
  leaves = withAtLeast(ndim, leaves);
  const Tensor* nextLeaf = leaves.data();
  return depth == 0 ? copy(leaves[0]) : joinBlocks(blocks, depth, nextLeaf);
}

std::vector<Tensor> unstack(const Tensor& a, int axis) {
  requireAxes(a, 1);
  const int along = normalizeAxis(axis, a.ndim());
  std::vector<Tensor> layers;
  layers.reserve(a.shape(along));
  for (Index i = 0; i < a.shape(along); ++i) layers.push_back(a.selected(along, i));
  return layers;
}

std::vector<Tensor> arraySplit(const Tensor& a, const Tensor& cuts, int axis) {
  const std::int64_t length = lengthToSplit(a, axis);
  const Tensor whole = (cuts.ndim() == 0 ? wholeNumbers : sliceEnds)(cuts, "indices or sections");
  if (whole.ndim() > 1) fail(ErrorKind::Type, "the indices must be 1-d, got shape {}", whole.shape());
  const std::int64_t count = whole.ndim() == 0 ? valueOf<std::int64_t>(whole) : whole.size() + 1;
  if (count < 1) fail(ErrorKind::Value, "the number of sections must be at least 1, got {}", count);
  if (count > kMostSections) fail(ErrorKind::Memory, "{} sections are too many", count);
  const auto startOf = [&](std::int64_t section) {
    if (whole.ndim() == 0) return section * (length / count) + std::min(section, length % count);
    if (section == 0 || section == count) return section == 0 ? 0 : length;
    const std::int64_t cut = whole.items<std::int64_t>()[static_cast<Index>(section) - 1];
    return std::clamp<std::int64_t>(cut < 0 ? cut + length : cut, 0, length);
  };
  std::vector<Tensor> sections;
  sections.reserve(static_cast<Index>(count));
  for (std::int64_t section = 0; section < count; ++section) {
    const auto start = static_cast<Index>(startOf(section));
    const auto end = static_cast<Index>(startOf(section + 1));
    sections.push_back(a.sliced(normalizeAxis(axis, a.ndim()), start, std::max<Index>(end - start, 0)));
  }
  return sections;
}

std::vector<Tensor> split(const Tensor& a, const Tensor& cuts, int axis) {
  const Index length = lengthToSplit(a, axis);
  const std::int64_t count = cuts.ndim() == 0 ? valueOf<std::int64_t>(wholeNumbers(cuts, "sections")) : 1;
  if (count > 0 && length % count != 0)
    fail(ErrorKind::Value, "a length of {} has no {} equal sections", length, count);
  return arraySplit(a, cuts, axis);
}

}  // namespace nd
