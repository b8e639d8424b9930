#include "ops/reduction/accumulate.h"

#include <algorithm>

#include "iter/plane.h"
#include "kernels/sequential.h"
#include "ops/creation/copy.h"
#include "ops/reduction/reductions.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// Fewer neighbouring lines than this do not repay a call of the vector loop for each step.
constexpr Index kFewLines = 12;
constexpr Index kStripBytes = 4096;

// The target has no gaps, so it is a stack of blocks in which each step along the axis is one run of lines.
// The source is laid out alike.
void scanDense(const Ufunc& function, const Resolution& chosen, const Tensor& source, const Tensor& target, int axis) {
  const Index itemsize = target.itemsize();
  const Index length = target.shape(axis);
  const Index stride = target.stride(axis);
  const Index lines = stride / itemsize;
  const auto scan = lines < kFewLines ? kernels::sequentialLoops(function.name, chosen.computed).scan : nullptr;
  const Index width = std::min(lines, kStripBytes / itemsize);
  const Index strips = divideRoundingUp(lines, width);
  const double work = static_cast<double>(length * width) * chosen.loop.work * 2;
  parallelRanges(target.size() / (length * lines) * strips, work, [&](Index begin, Index end) {
    for (Index strip = begin; strip < end; ++strip) {
      const Index firstLine = strip % strips * width;
      const Index count = std::min(width, lines - firstLine);
      const Index start = strip / strips * length * stride + firstLine * itemsize;
      char* const from = source.data() + start;
      char* const to = target.data() + start;
      if (scan != nullptr) {
        for (Index line = 0; line < count; ++line) scan(from + line * itemsize, to + line * itemsize, stride, length);
        continue;
      }
      if (from != to) copyPlane({to, 0, itemsize}, {from, 0, itemsize}, {1, count}, itemsize);
      for (Index at = stride; at < length * stride; at += stride) {
        runLoop(function, chosen, to + at - stride, from + at, to + at, count);
      }
    }
  });
}

}  // namespace

Resolution resolveRunning(const Ufunc& function, const Tensor& a, std::optional<DType> dtype, const MaybeTensor& out) {
  if (a.ndim() == 0) fail(ErrorKind::Type, "a 0-d tensor has no axis to go along");
  const Resolution chosen = resolveReduction(function, a, {.dtype = dtype, .out = out});
  if (chosen.result != chosen.operands)
    fail(ErrorKind::Type, "cannot feed {} results back as {}", chosen.result, a.dtype());
  return chosen;
}

Tensor accumulate(const Ufunc& function, const Tensor& a, int axis, std::optional<DType> dtype,
                  const MaybeTensor& out) {
  const Resolution chosen = resolveRunning(function, a, dtype, out);
  const int along = normalizeAxis(axis, a.ndim());
  const Tensor items = chosen.operands.isNarrow() ? converted(a, chosen.operands) : a;
  if (a.size() == 0 || a.shape(along) == 1) return deliver(astype(items, chosen.result), out, Casting::Unsafe);

  const Tensor rest = a.sliced(along, 1, a.shape(along) - 1);
  vetOperands(function, rest, rest, chosen.operands);
  const Tensor totals = emptyLike(a, chosen.computed);
  const bool isReady = items.dtype() == totals.dtype() && items.strides() == totals.strides();
  if (!isReady) assign(totals, items);
  scanDense(function, chosen, isReady ? items : totals, totals, along);
  return deliver(converted(totals, chosen.result), out, Casting::Unsafe);
}

void vetOperands(const Ufunc& function, const Tensor& left, const Tensor& right, DType dtype) {
  const Tensor* const operands[] = {&left, &right};
  if (function.rules.intercept != nullptr) function.rules.intercept({operands}, dtype);
}

void runLoop(const Ufunc& function, const Resolution& chosen, char* left, char* right, char* target, Index count) {
  const bool swaps = function.rules.swapsInputs;
  char* const data[] = {swaps ? right : left, swaps ? left : right, target};
  const Index strides[] = {chosen.computed.itemsize(), chosen.computed.itemsize(),
                           DType(chosen.loop.result).itemsize()};
  chosen.loop.loop(data, strides, count);
}

}  // namespace nd
