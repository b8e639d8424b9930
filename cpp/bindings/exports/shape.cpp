#include "bindings/exports.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/axes.h"
#include "ops/shape/editing.h"
#include "ops/shape/joining.h"
#include "ops/shape/overlap.h"
#include "ops/shape/padding.h"
#include "ops/shape/repetition.h"
#include "ops/shape/stacking.h"
#include "ops/shape/views.h"

namespace nd::bindings {

template <>
struct Argument<Blocks> : Accepting<kNeverTensor, Tag::List> {
  static Blocks read(Reader& reader) {
    if (reader.peek() != Tag::List) return {Argument<Tensor>::read(reader), {}};
    return {std::nullopt, Argument<std::vector<Blocks>>::read(reader)};
  }
};

namespace {

// One input gives a tensor, and any other number of inputs a list.
template <int kAxes>
std::variant<Tensor, std::vector<Tensor>> atLeast(const std::vector<Tensor>& tensors) {
  std::vector<Tensor> views = tensors;
  for (Tensor& view : views) view = kAxes == 3 ? atleast3d(view) : withLeadingAxes(view, kAxes);
  if (views.size() == 1) return views[0];
  return views;
}

template <int kAxis>
Tensor flipAlong(const Tensor& a) {
  requireAxes(a, kAxis + 1);
  return flip(a, Axes{kAxis});
}

template <int kAxis, int kFewestAxes>
std::vector<Tensor> splitAlong(const Tensor& a, const Tensor& cuts) {
  requireAxes(a, kFewestAxes);
  return split(a, cuts, std::min(kAxis, a.ndim() - 1));
}

const Export kExports[] = {
    repeatable(
        R"(reshape(a, shape, order="C", copy=null))",
        +[](const Tensor& a, const Shape& shape, const std::string& order, std::optional<bool> copies) {
          return reshape(a, shape, orderNamed(order, a), copies);
        }),
    repeatable(
        R"(ravel(a, order="C"))",
        +[](const Tensor& a, const std::string& order) { return ravel(a, orderNamed(order, a)); }),
    repeatable(
        R"(flatten(a, order="C"))",
        +[](const Tensor& a, const std::string& order) {
          const Tensor flat = ravel(a, orderNamed(order, a));
          return flat.storage() == a.storage() ? copy(flat) : flat;
        }),
    exported("transpose(a, axes=null)", transpose),
    exported("squeeze(a, axis=null)", squeeze),
    exported("expandDims(a, axis)", expandDims),
    exported("broadcastTo(a, shape)", broadcastTo),
    exported("broadcastShapes(*shapes)", broadcastAll),
    repeatable(R"(concatenate(tensors, axis=0, out=null, dtype=null, casting="same_kind"))", concatenate),
    repeatable(R"(stack(tensors, axis=0, out=null, dtype=null, casting="same_kind"))", stack),
    exported("moveaxis(a, source, destination)", moveaxis),
    exported("rollaxis(a, axis, start=0)", rollaxis),
    exported("swapaxes(a, axis1, axis2)", swapaxes),
    exported("matrixTranspose(x)", matrixTranspose),
    exported("diagonal(a, offset=0, axis1=0, axis2=1)", diagonal),
    exported("broadcastArrays(*tensors)", broadcastArrays),
    exported("atleast1d(*tensors)", atLeast<1>),
    exported("atleast2d(*tensors)", atLeast<2>),
    exported("atleast3d(*tensors)", atLeast<3>),
    exported("flip(m, axis=null)", flip),
    exported("flipud(m)", flipAlong<0>),
    exported("fliplr(m)", flipAlong<1>),
    exported("rot90(m, k=1, axes=[0,1])", rot90),
    exported("slidingWindowView(x, windowShape, axis=null, writeable=false)", slidingWindowView),
    exported(
        "size(a, axis=null)",
        +[](const Tensor& a, const MaybeAxes& axes) {
          return static_cast<double>(reducedCount(a.shape(), selectAxes(axes, a.ndim())));
        }),
    exported("sharesMemory(a, b)", sharesMemory),
    exported("mayShareMemory(a, b)", mayOverlap),
    repeatable("roll(a, shift, axis=null)", roll),
    repeatable("tile(a, reps)", tile),
    repeatable("repeat(a, repeats, axis=null)", repeat),
    repeatable("resize(a, newShape)", resize),
    repeatable(R"(pad(array, padWidth, mode="constant", constantValues=null, endValues=null, statLength=null, )"
               "reflectType=null)",
               pad),
    repeatable(R"(vstack(tensors, dtype=null, casting="same_kind"))", vstack),
    repeatable(R"(hstack(tensors, dtype=null, casting="same_kind"))", hstack),
    repeatable("dstack(tensors)", dstack),
    repeatable("columnStack(tensors)", columnStack),
    repeatable("block(blocks)", block),
    exported("unstack(x, axis=0)", unstack),
    exported("split(a, indicesOrSections, axis=0)", split),
    exported("arraySplit(a, indicesOrSections, axis=0)", arraySplit),
    exported("vsplit(a, indicesOrSections)", splitAlong<0, 2>),
    exported("hsplit(a, indicesOrSections)", splitAlong<1, 1>),
    exported("dsplit(a, indicesOrSections)", splitAlong<2, 3>),
    repeatable("append(arr, values, axis=null)", append),
    repeatable("insert(arr, obj, values, axis=null)", insert),
    repeatable("delete(arr, obj, axis=null)", withoutPlaces),
    exported(R"(trimZeros(filt, trim="fb", axis=null))", trimZeros),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
