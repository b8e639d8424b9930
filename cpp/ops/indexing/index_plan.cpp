#include "ops/indexing/index_plan.h"

#include <algorithm>

#include "iter/walk.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/indexing/index_rules.h"
#include "ops/indexing/slices.h"
#include "ops/reduction/reductions.h"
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
    return {a_.view(shape_, strides_, shift_), offsets_, false};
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
};

template <class T>
void scalePositions(const Tensor& indices, Index length, int axis, Index scale, std::span<std::int32_t> scaled) {
  const Tensor flat = contiguous(indices, kTypeOf<T>);
  const std::span<const T> positions = flat.items<const T>();
  const auto limit = static_cast<T>(length);
  parallelRanges(flat.size(), 2, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const T position = positions[i];
      const bool isPlain =
          position >= 0 && position < limit && position == static_cast<T>(static_cast<Index>(position));
      const Index plain = isPlain ? static_cast<Index>(position)
                                  : static_cast<Index>(resolvePosition(static_cast<double>(position), length, axis));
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
  const auto convert = canCast(indices.dtype(), Type::Int32) ? scalePositions<std::int32_t> : scalePositions<double>;
  convert(indices, length, axis, scale, result.items<std::int32_t>());
  return result;
}

Tensor offsetsWhere(const Tensor& mask, const Strides& strides) {
  const auto count = static_cast<Index>(valueOf<std::int64_t>(sum(mask, {.dtype = Type::Int32})));
  // Every offset is written and only the true ones are kept, which avoids a branch but needs a spare slot.
  const Tensor offsets = Tensor::empty({count + 1}, Type::Int32);
  const Tensor target = mask.view(mask.shape(), strides);
  Walk walk(mask.shape(), {&mask, &target});
  walk.cutInOrder(std::max<Index>(mask.size(), 1));
  const Offsets steps = walk.columns().strides;
  std::int32_t* next = offsets.items<std::int32_t>().data();
  for (Index number = 0; number < walk.tileCount(); ++number) {
    const Tile tile = walk.tile(number);
    for (Index row = 0; row < tile.extent.rows; ++row) {
      const char* flags = mask.data() + tile.offsets[0] + row * walk.rows().strides[0];
      const Index start = tile.offsets[1] + row * walk.rows().strides[1];
      for (Index column = 0; column < tile.extent.columns; ++column) {
        *next = static_cast<std::int32_t>(start + column * steps[1]);
        next += flags[column * steps[0]];
      }
    }
  }
  return offsets.sliced(0, 0, count);
}

}  // namespace nd
