#include "io/file_positions.h"

#include <algorithm>

#include "ops/creation/copy.h"
#include "ops/indexing/index_rules.h"
#include "ops/indexing/slices.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

std::vector<FilePositions::Axis> fileAxes(const NpyHeader& header) {
  const std::size_t ndim = header.shape.size();
  std::vector<FilePositions::Axis> axes(ndim);
  std::int64_t stride = header.item.dtype.itemsize();
  for (std::size_t i = 0; i < ndim; ++i) {
    const std::size_t axis = header.isFortran ? i : ndim - 1 - i;
    axes[axis] = {header.shape[axis], stride};
    stride *= header.shape[axis];
  }
  return axes;
}

std::string describe(const std::vector<std::int64_t>& shape) {
  std::string lengths;
  for (const std::int64_t length : shape) lengths += format(lengths.empty() ? "{}" : ", {}", length);
  return format(shape.size() == 1 ? "({},)" : "({})", lengths);
}

class Selector {
 public:
  Selector(const NpyHeader& header, const std::vector<IndexPart>& index)
      : source_(fileAxes(header)),
        spareAxes_(axesLeftBy(index, static_cast<int>(source_.size()), describe(header.shape))),
        positions_{{}, Tensor::scalar(header.dataStart), -1} {
    for (std::size_t i = 0; i < index.size(); ++i) {
      if (isPositions(index[i]) && (i == 0 || !isPositions(index[i - 1]))) {
        positions_.pointsPlace = positions_.pointsPlace < 0 ? static_cast<int>(positions_.axes.size()) : 0;
      }
      std::visit([this](const auto& part) { take(part); }, index[i]);
    }
    keep(static_cast<int>(source_.size()) - axis_);
    positions_.pointsPlace = std::max(positions_.pointsPlace, 0);
    positions_.points = contiguous(positions_.points);
  }

  FilePositions positions() && { return std::move(positions_); }

 private:
  void keep(int count) {
    for (; count > 0; --count) positions_.axes.push_back(source_[axis_++]);
  }

  void move(const Tensor& offsets) { positions_.points = addIndexOffsets(positions_.points, offsets); }

  std::int64_t offsetOf(double position) const {
    return resolvePosition(position, source_[axis_].length, axis_) * source_[axis_].fileStride;
  }

  void take(std::monostate /*newAxis*/) { positions_.axes.push_back({1, 0}); }

  void take(double position) {
    move(Tensor::scalar(offsetOf(position)));
    ++axis_;
  }

  void take(const std::string& text) {
    if (text == "...") return keep(spareAxes_);
    const auto [length, stride] = source_[axis_++];
    const SliceRange range = resolveSlice(text, length);
    move(Tensor::scalar(range.start * stride));
    positions_.axes.push_back({range.count, range.step * stride});
  }

  void take(const Tensor& tensor) {
    if (tensor.dtype() == Type::Bool) return takeMask(tensor);
    requireIndexType(tensor.dtype());
    const Tensor offsets = astype(tensor, Type::Float64, Order::C);
    for (double& position : offsets.items<double>()) position = static_cast<double>(offsetOf(position));
    move(astype(offsets, Type::Int64));
    ++axis_;
  }

  void takeMask(const Tensor& mask) {
    const Tensor found = offsetsWhere(mask, contiguousStrides(mask.shape(), 1));
    const Tensor offsets = astype(found, Type::Int64);
    const std::span<const FilePositions::Axis> covered(source_.data() + axis_, mask.ndim());
    for (int axis = 0; axis < mask.ndim(); ++axis, ++axis_) {
      if (maskAxisFits(mask.shape(axis), covered[axis].length)) continue;
      fail(ErrorKind::Index, "a mask of shape {} does not match the length {} of axis {}", mask.shape(),
           covered[axis].length, axis_);
    }
    for (std::int64_t& offset : offsets.items<std::int64_t>()) {
      std::int64_t number = std::exchange(offset, 0);
      for (int axis = mask.ndim() - 1; axis >= 0; number /= covered[axis--].length) {
        offset += number % covered[axis].length * covered[axis].fileStride;
      }
    }
    move(offsets);
  }

  std::vector<FilePositions::Axis> source_;
  int spareAxes_;
  int axis_ = 0;
  FilePositions positions_;
};

}  // namespace

FilePositions select(const NpyHeader& header, const std::vector<IndexPart>& index) {
  return Selector(header, index).positions();
}

}  // namespace nd::io
