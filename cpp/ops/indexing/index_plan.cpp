#include "ops/indexing/index_plan.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "iter/walk.h"
#include "kernels/gather.h"
#include "kernels/mask.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/indexing/index_rules.h"
#include "ops/indexing/slices.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

bool isEllipsis(const IndexPart& part) {
  const auto* text = std::get_if<std::string>(&part);
  return text != nullptr && *text == "...";
}

int axesTakenBy(const IndexPart& part) {
  if (const auto* tensor = std::get_if<Tensor>(&part); tensor != nullptr && tensor->dtype() == Type::Bool)
    return tensor->ndim();
  return std::holds_alternative<std::monostate>(part) || isEllipsis(part) ? 0 : 1;
}

class Planner {
 public:
  Planner(const Tensor& a, const std::vector<IndexPart>& index)
      : a_(a), index_(index), spareAxes_(axesLeftBy(index, a.ndim(), a.shape())) {}

  IndexPlan plan() {
    // The broadcast axes of the advanced parts take their place if the parts are neighbours, and otherwise go first.
    int place = -1;
    for (std::size_t i = 0; i < index_.size(); ++i) {
      if (isPositions(index_[i]) && (i == 0 || !isPositions(index_[i - 1]))) place = place < 0 ? shape_.size() : 0;
      std::visit([this](const auto& part) { take(part); }, index_[i]);
    }
    keepAxes(a_.ndim() - axis_);
    if (!offsets_) {
      return {a_.view(shape_, strides_, shift_), std::nullopt,
              shape_.empty() && std::ranges::all_of(index_, isPositions)};
    }
    for (int after = shape_.size() - place, axis = offsets_->ndim() - 1; axis >= 0; --axis) {
      shape_.insert(place, offsets_->shape(axis));
      strides_.insert(place, 0);
      for (; after > 0; --after) offsets_ = offsets_->expanded(offsets_->ndim());
    }
    checkedCount(shape_, 1);
    return {a_.view(shape_, strides_, shift_), offsets_, false, !hasPositionList_ && masks_ == 1 && a_.isContiguous()};
  }

 private:
  void addAxis(Index length, Index stride) {
    shape_.append(length);
    strides_.append(stride);
  }

  void keepAxes(int count) {
    for (; count > 0; --count, ++axis_) addAxis(a_.shape(axis_), a_.stride(axis_));
  }

  void take(std::monostate /*newAxis*/) { addAxis(1, 0); }

  void take(double position) {
    shift_ += static_cast<Index>(resolvePosition(position, a_.shape(axis_), axis_)) * a_.stride(axis_);
    ++axis_;
  }

  void take(const std::string& text) {
    if (text == "...") return keepAxes(spareAxes_);
    const SliceRange range = resolveSlice(text, a_.shape(axis_));
    shift_ += static_cast<Index>(range.start) * a_.stride(axis_);
    addAxis(static_cast<Index>(range.count), static_cast<Index>(range.step) * a_.stride(axis_));
    ++axis_;
  }

  void take(const Tensor& tensor) {
    if (tensor.dtype() != Type::Bool) {
      hasPositionList_ = true;
      addOffsets(checkedPositions(tensor, a_.shape(axis_), axis_, a_.stride(axis_)));
      ++axis_;
      return;
    }
    const int end = axis_ + tensor.ndim();
    if (!std::ranges::equal(tensor.shape(), a_.shape().slice(axis_, end), maskAxisFits)) {
      fail(ErrorKind::Index, "a mask of shape {} does not match shape {} at axis {}", tensor.shape(), a_.shape(),
           axis_);
    }
    addOffsets(offsetsWhere(tensor, a_.strides().slice(axis_, end)));
    axis_ = end;
    ++masks_;
  }

  void addOffsets(const Tensor& offsets) { offsets_ = offsets_ ? addIndexOffsets(*offsets_, offsets) : offsets; }

  const Tensor& a_;
  const std::vector<IndexPart>& index_;
  int spareAxes_;
  int axis_ = 0;
  Shape shape_;
  Strides strides_;
  Index shift_ = 0;
  MaybeTensor offsets_;
  bool hasPositionList_ = false;
  int masks_ = 0;
};

template <class T>
void scalePositions(const Tensor& indices, Index length, int axis, Index scale, std::span<std::int32_t> scaled) {
  const Tensor flat = contiguous(indices, kTypeOf<T>);
  const std::span<const T> positions = flat.items<const T>();
  parallelRanges(flat.size(), 1, [&](Index begin, Index end) {
    if constexpr (std::is_integral_v<T>) {
      if (kernels::scalePlainPositions(positions.subspan(begin, end - begin), length, scale, &scaled[begin])) return;
    }
    const auto limit = static_cast<double>(length);
    for (Index i = begin; i < end; ++i) {
      const auto position = static_cast<double>(positions[i]);
      const bool isPlain = position >= 0 && position < limit && position == std::trunc(position);
      const auto plain =
          isPlain ? static_cast<Index>(position) : static_cast<Index>(resolvePosition(position, length, axis));
      scaled[i] = static_cast<std::int32_t>(plain * scale);
    }
  });
}

}  // namespace

bool isPositions(const IndexPart& part) {
  return std::holds_alternative<double>(part) || std::holds_alternative<Tensor>(part);
}

int axesLeftBy(const std::vector<IndexPart>& index, int ndim, const FormatArgument& shape) {
  if (std::ranges::count_if(index, isEllipsis) > 1) fail(ErrorKind::Index, "an index can have only one '...'");
  int taken = 0;
  for (const IndexPart& part : index) taken += axesTakenBy(part);
  if (taken > ndim) fail(ErrorKind::Index, "too many indices: {} for shape {}", taken, shape.text());
  return ndim - taken;
}

void requireIndexType(DType dtype) {
  if (!dtype.isReal()) fail(ErrorKind::Index, "a tensor of {} cannot be an index", dtype);
}

Tensor addIndexOffsets(const Tensor& a, const Tensor& b) {
  try {
    return apply<"add">(a, b);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::Value) throw;
    fail(ErrorKind::Index, "the indexing tensors' {}", error.what());
  }
}

IndexPlan planIndex(const Tensor& a, const std::vector<IndexPart>& index) { return Planner(a, index).plan(); }

Tensor checkedPositions(const Tensor& indices, Index length, int axis, Index scale) {
  requireIndexType(indices.dtype());
  Tensor result = Tensor::empty(indices.shape(), Type::Int32);
  const auto convert = canCast(indices.dtype(), Type::Int32)   ? scalePositions<std::int32_t>
                       : canCast(indices.dtype(), Type::Int64) ? scalePositions<std::int64_t>
                                                               : scalePositions<double>;
  convert(indices, length, axis, scale, result.items<std::int32_t>());
  return result;
}

Tensor offsetsWhere(const Tensor& mask, const Strides& strides) {
  constexpr Index kFlagsPerTile = 1 << 14;
  const Tensor flags = contiguous(mask);
  const Tensor target = flags.view(flags.shape(), strides);
  Walk walk(flags.shape(), {&flags, &target});
  walk.cutInOrder(kFlagsPerTile);
  const auto forEachTile = [&](double workPerFlag, const auto& visit) {
    parallelRanges(walk.tileCount(), workPerFlag * static_cast<double>(walk.tileExtent().count()),
                   [&](Index begin, Index end) {
                     for (Index number = begin; number < end; ++number) visit(number, walk.tile(number));
                   });
  };

  // Counting first tells each tile where its offsets go, so the tiles can be listed on any thread.
  std::vector<Index> starts(walk.tileCount() + 1);
  forEachTile(0.125, [&](Index number, const Tile& tile) {
    starts[number + 1] = kernels::countTrue(flags.data() + tile.offsets[0], tile.extent.count());
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Tensor offsets = Tensor::empty({starts.back()}, Type::Int32);
  forEachTile(1, [&](Index number, const Tile& tile) {
    std::int32_t* next = offsets.items<std::int32_t>().data() + starts[number];
    for (Index row = 0; row < tile.extent.rows; ++row) {
      next = kernels::listTrue(flags.data() + tile.offsets[0] + row * tile.extent.columns, tile.extent.columns,
                               tile.offsets[1] + row * walk.rows().strides[1], walk.columns().strides[1], next);
    }
  });
  return offsets;
}

}  // namespace nd
