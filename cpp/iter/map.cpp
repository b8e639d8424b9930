#include "iter/map.h"

#include <algorithm>
#include <cstdlib>

#include "iter/staging.h"
#include "iter/walk.h"
#include "iter/warm_up.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// Shorter rows are gathered into one run, since a call of the loop for each would cost more than the copy.
constexpr Index kShortRow = 24;

// Moving wide items costs more than moving narrow ones, whatever is done to them.
double trafficOf(Index itemsize) { return std::max(0.25, static_cast<double>(itemsize) / 8); }

double workOf(const MapLoop& kernel, Index itemsize, bool staged) {
  return kernel.workPerItem + trafficOf(itemsize) * (staged ? 2 : 1) - 1;
}

// Most calls that are too small to share need no walk: each operand is one run, or one item, of the right dtype.
bool mapDirectly(const MapLoop& kernel, std::span<const Tensor* const> tensors) {
  const Index count = tensors.back()->size();
  const Index widest = std::max(tensors.front()->itemsize(), tensors.back()->itemsize());
  const double work = static_cast<double>(count) * workOf(kernel, widest, false);
  if (work >= 2 * kTaskWork) return false;
  Addresses data;
  Offsets strides;
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    const Tensor& tensor = *tensors[i];
    const Index size = tensor.size();
    if (tensor.dtype() != kernel.types[i] || (size != count && size != 1) || !tensor.isContiguous()) return false;
    data[i] = tensor.data();
    strides[i] = size == count ? tensor.itemsize() : 0;
  }
  notedWork() += work;
  kernel.loop(data.data(), strides.data(), count);
  return true;
}

// The same for a copy or a cast, from one run or of one item.
bool copyDirectly(const Tensor& target, const Tensor& source, Cast cast) {
  const Index count = target.size();
  const bool converts = target.dtype() != source.dtype();
  const double work =
      static_cast<double>(count) * trafficOf(std::max(target.itemsize(), source.itemsize())) * (converts ? 2 : 1);
  const bool repeats = source.size() == 1 && !converts;
  const bool isOneRun = source.size() == count && source.isContiguous();
  if (work >= 2 * kTaskWork || !target.isContiguous() || (!repeats && !isOneRun)) return false;
  notedWork() += work;
  if (converts) {
    cast(source.dtype(), target.dtype(), source.data(), target.data(), count);
  } else {
    const Index itemsize = target.itemsize();
    copyPlane({target.data(), 0, itemsize}, {source.data(), 0, repeats ? 0 : itemsize}, {1, count}, itemsize);
  }
  return true;
}

class TileMapper {
 public:
  TileMapper(const MapLoop& kernel, std::span<const Tensor* const> tensors)
      : kernel_(kernel),
        tensors_(tensors),
        output_(static_cast<int>(tensors.size()) - 1),
        walk_(tensors.back()->shape(), tensors) {
    walk_.followMemoryOf(output_);
    bool staged = walk_.columns().length < kShortRow;
    for (int i = 0; i <= output_; ++i) {
      widest_ = std::max({widest_, tensors[i]->itemsize(), kernel.types[i].itemsize()});
      staged = staged || !isUsableByRow(i);
    }
    work_ = workOf(kernel, widest_, staged);
    const auto unbuffered = static_cast<Index>(std::max(1024.0, kTaskWork / 4.0 / work_));
    walk_.cutForSpeed(staged ? Buffer::kBytes / widest_ : unbuffered);
    byRow_ = walk_.tileExtent().columns >= kShortRow;
    isLarge_ = tensors.back()->size() > kCachedBytes / widest_;
  }

  void run() const {
    walk_.forEachTile(work_, [this](const Tile& tile) { map(tile); });
  }

 private:
  bool isUsableByRow(int operand) const {
    const Index stride = walk_.columns().strides[operand];
    const DType dtype = kernel_.types[operand];
    return tensors_[operand]->dtype() == dtype && (stride == dtype.itemsize() || (stride == 0 && operand != output_));
  }

  Staging staging(int operand) const { return {tensors_[operand]->dtype(), kernel_.types[operand], kernel_.cast}; }

  Plane input(int operand, const Tile& tile, Buffer& buffer) const {
    const Plane plane = walk_.plane(tile, operand, tensors_[operand]->data());
    if (byRow_ && isUsableByRow(operand)) return plane;
    const Index itemsize = kernel_.types[operand].itemsize();
    // A row or column that is broadcast across the tile is staged only once.
    const bool oneRow = plane.rowStride == 0 || tile.extent.rows == 1;
    const bool oneColumn = plane.columnStride == 0;
    Extent distinct = {oneRow ? 1 : tile.extent.rows, oneColumn ? 1 : tile.extent.columns};
    if (!byRow_ && distinct.count() > 1) distinct = tile.extent;
    return {staging(operand).read(plane, distinct, buffer.bytes), distinct.rows == 1 ? 0 : distinct.columns * itemsize,
            (byRow_ ? distinct.columns : distinct.count()) == 1 ? 0 : itemsize};
  }

  void map(const Tile& tile) const {
    std::array<Buffer, kMaxOperands> buffers;
    std::array<Plane, kMaxOperands> planes;
    if (isLarge_) {
      for (int i = 0; i <= output_; ++i) planes[i] = walk_.plane(tile, i, tensors_[i]->data());
      warmUp(std::span(planes).first(tensors_.size()), tile.extent);
    }
    for (int i = 0; i < output_; ++i) planes[i] = input(i, tile, buffers[i]);

    const Plane target = walk_.plane(tile, output_, tensors_[output_]->data());
    const Index itemsize = kernel_.types[output_].itemsize();
    const bool inPlace = isUsableByRow(output_) && (byRow_ || isFlat(target, tile.extent, itemsize));
    planes[output_] = inPlace ? target : flatPlane(buffers[output_].bytes, tile.extent, itemsize);

    const Extent calls = byRow_ ? tile.extent : Extent{1, tile.extent.count()};
    Addresses data;
    Offsets strides;
    for (Index row = 0; row < calls.rows; ++row) {
      for (int i = 0; i <= output_; ++i) {
        data[i] = planes[i].data + row * planes[i].rowStride;
        strides[i] = planes[i].columnStride;
      }
      kernel_.loop(data.data(), strides.data(), calls.columns);
    }
    if (!inPlace) staging(output_).write(target, tile.extent, buffers[output_].bytes);
  }

  const MapLoop& kernel_;
  std::span<const Tensor* const> tensors_;
  int output_;
  Walk walk_;
  Index widest_ = 1;
  bool byRow_;
  bool isLarge_;
  double work_;
};

// Whether `outer` has a smaller stride than `inner` in every input whose strides order the two.
bool belongsInside(int outer, int inner, int ndim, std::span<const Tensor* const> inputs) {
  bool inside = false;
  for (const Tensor* input : inputs) {
    const auto distance = [&](int axis) {
      const int own = axis - (ndim - input->ndim());
      return own < 0 || input->shape(own) == 1 ? 0 : std::abs(input->stride(own));
    };
    if (distance(outer) == 0 || distance(inner) == 0) continue;
    if (distance(outer) >= distance(inner)) return false;
    inside = true;
  }
  return inside;
}

Strides stridesFollowing(const Shape& shape, DType dtype, std::span<const Tensor* const> inputs) {
  Shape order;  // The axes longer than 1, outermost first.
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    int place = order.size();
    while (place > 0 && belongsInside(static_cast<int>(order[place - 1]), axis, shape.size(), inputs)) --place;
    order.insert(place, axis);
  }
  Strides strides = contiguousStrides(shape, dtype.itemsize());
  Index stride = dtype.itemsize();
  for (int place = order.size() - 1; place >= 0; --place) {
    const auto axis = static_cast<int>(order[place]);
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

}  // namespace

void mapElements(const MapLoop& kernel, std::span<const Tensor* const> tensors) {
  if (tensors.back()->size() == 0 || mapDirectly(kernel, tensors)) return;
  TileMapper(kernel, tensors).run();
}

void copyElements(const Tensor& target, const Tensor& source, Cast cast) {
  const Index widest = std::max(target.itemsize(), source.itemsize());
  if (target.size() == 0 || widest == 0 || copyDirectly(target, source, cast)) return;
  Walk walk(target.shape(), {&target, &source});
  walk.followMemoryOf(0);
  const bool converts = target.dtype() != source.dtype();
  const bool isLarge = target.size() > kCachedBytes / widest;
  walk.cutForSpeed(std::max<Index>(1, Buffer::kBytes * (converts ? 1 : isLarge ? 8 : 2) / widest));
  const Staging reading = {source.dtype(), source.dtype(), cast};
  const Staging writing = {target.dtype(), source.dtype(), cast};
  walk.forEachTile(trafficOf(widest) * (converts ? 2 : 1), [&](const Tile& tile) {
    const Plane to = walk.plane(tile, 0, target.data());
    const Plane from = walk.plane(tile, 1, source.data());
    if (isLarge) warmUp(std::array{to, from}, tile.extent);
    if (!converts) return copyPlane(to, from, tile.extent, widest);
    Buffer buffer;
    writing.write(to, tile.extent, reading.read(from, tile.extent, buffer.bytes));
  });
}

Tensor emptyFollowing(const Shape& shape, DType dtype, std::span<const Tensor* const> inputs) {
  Tensor result = Tensor::empty(shape, dtype);
  if (shape.size() < 2 || std::ranges::all_of(inputs, &Tensor::isContiguous) || shape.product() == 0) return result;
  return result.view(shape, stridesFollowing(shape, dtype, inputs));
}

Tensor overwritingInput(const Shape& shape, DType dtype, std::span<const Tensor* const> inputs) {
  // The host can recompute nothing smaller, and asking would slow small calls.
  constexpr Index kLeastBytes = 4096;
  for (const Tensor* input : inputs) {
    const Storage& storage = input->storage();
    if (storage.size() <= kLeastBytes || input->dtype() != dtype || input->shape() != shape) continue;
    const bool fillsStorage = input->offset() == 0 && input->nbytes() == storage.size();
    if (fillsStorage && input->strides() == stridesFollowing(shape, dtype, inputs) && storage.takeFromHost())
      return {storage, 0, dtype, shape, input->strides()};
  }
  return emptyFollowing(shape, dtype, inputs);
}

}  // namespace nd
