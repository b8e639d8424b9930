#include "ops/image/image.h"

#include <algorithm>

#include "kernels/image/components.h"
#include "kernels/image/mirrored_sums.h"
#include "kernels/image/resampling.h"
#include "kernels/image/splines.h"
#include "ops/creation/copy.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// The enumerator whose place in `names` has that name.
template <class Choice>
Choice choiceNamed(std::string_view name, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) fail(ErrorKind::Value, "there is no mode or method '{}'", name);
  return static_cast<Choice>(found - names.begin());
}

Tensor emptyWithLength(const Tensor& like, int axis, Index length) {
  Shape shape = like.shape();
  shape[axis] = length;
  return Tensor::empty(shape, like.dtype());
}

Index countBefore(const Tensor& a, int axis) { return a.shape().slice(0, axis).product(); }
Index countAfter(const Tensor& a, int axis) { return a.shape().slice(axis + 1, a.ndim()).product(); }

}  // namespace

Tensor correlateMirrored(const Tensor& a, const Tensor& weights, double sign, int axis) {
  const Tensor items = contiguous(a, Type::Float64);
  const Tensor half = contiguous(weights, Type::Float64);
  const Index radius = half.size() - 1;
  const Tensor sums = emptyWithLength(items, axis, a.shape(axis) - 2 * radius);
  const Index step = countAfter(a, axis);
  const Index length = sums.shape(axis) * step;
  parallelRanges(sums.size(), 2.0 * radius + 1, [&](Index begin, Index end) {
    while (begin < end) {
      const Index count = std::min(end - begin, length - begin % length);
      const Index centre = begin + (begin / length * 2 + 1) * radius * step;
      kernels::mirroredSums(&items.items<double>()[centre], step, half.items<double>(), sign,
                            &sums.items<double>()[begin], count);
      begin += count;
    }
  });
  return sums;
}

std::pair<Tensor, int> labelRegions(const Tensor& mask, const Tensor& distances) {
  const Tensor labels = astype(mask, Type::Int32, Order::C);
  const Tensor steps = contiguous(distances, Type::Int32);
  return {labels, kernels::labelComponents(labels.items<std::int32_t>(), steps.items<std::int32_t>())};
}

Tensor resizeAxis(const Tensor& image, int axis, int length, const std::string& method) {
  const bool hasLoop = image.dtype() == Type::UInt8 || image.dtype() == Type::Float32;
  const Tensor items = contiguous(image, hasLoop ? image.dtype() : Type::Float64);
  const Tensor result = emptyWithLength(items, axis, length);
  if (result.size() == 0) return result;
  const auto filter = choiceNamed<kernels::ResizeFilter>(method, {"bilinear", "bicubic", "lanczos"});
  kernels::resample(items.dtype(), items.data(), countBefore(items, axis), countAfter(items, axis),
                    kernels::Taps(filter, items.shape(axis), length), result.data());
  return result;
}

Tensor splineValues(const Tensor& coefficients, const Tensor& coordinates, int order, const std::string& mode,
                    double outside) {
  const auto extension = choiceNamed<kernels::Extension>(
      mode, {"reflect", "mirror", "nearest", "wrap", "grid-wrap", "constant", "grid-constant"});
  const Tensor grids = contiguous(coefficients, Type::Float64);
  const Tensor places = contiguous(coordinates, Type::Float64);
  const Tensor values = Tensor::empty({grids.shape(0), places.shape(1)}, Type::Float64);
  if (values.size() == 0) return values;
  if (grids.size() == 0) fail(ErrorKind::Value, "there is nothing to interpolate, since the input is empty");
  const kernels::Splines splines = {
      grids.items<double>().data(), grids.shape(0), grids.shape().slice(1, grids.ndim()), order, extension, outside};
  kernels::evaluateSplines(splines, places.items<double>().data(), places.shape(1), values.items<double>().data());
  return values;
}

}  // namespace nd
