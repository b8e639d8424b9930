#include "ops/fft/transforms.h"

#include <cmath>

#include "iter/walk.h"
#include "kernels/fft/planner.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/ufunc.h"
#include "runtime/error.h"
#include "runtime/host.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

using kernels::fft::Domain;

bool readsReals(Fourier kind) { return kind == Fourier::Real || kind == Fourier::InverseHermitian; }
bool writesReals(Fourier kind) { return kind == Fourier::InverseReal || kind == Fourier::Hermitian; }

double scaleOf(Fourier kind, Index length, const std::string& norm) {
  if (norm == "ortho") return 1 / std::sqrt(length);
  if (norm != "backward" && norm != "forward")
    fail(ErrorKind::Value, "norm must be 'backward', 'ortho' or 'forward', got '{}'", norm);
  const bool isInverse = kind == Fourier::Inverse || kind == Fourier::InverseReal || kind == Fourier::InverseHermitian;
  return isInverse == (norm == "backward") ? 1 / static_cast<double>(length) : 1;
}

DType complexTypeOf(DType dtype) {
  requireNumeric(dtype);
  return promoteTypes(inexactOf(dtype).widened(), Type::Complex64);
}

// Narrow types are computed in 32 bits and rounded once, at the end.
Tensor finished(const Tensor& result, DType input, const MaybeTensor& out) {
  const DType narrow = result.dtype().isComplex() ? input : input.real();
  const bool isNarrow = narrow.isNarrow() && narrow.kind() == result.dtype().kind();
  return deliver(isNarrow ? astype(result, narrow) : result, out);
}

// Cut, or padded with zeros, to a length along an axis.
Tensor resized(const Tensor& a, int axis, Index length, DType dtype) {
  if (length <= a.shape(axis)) return converted(a.sliced(axis, 0, length), dtype);
  Shape shape = a.shape();
  shape[axis] = length;
  Tensor padded = Tensor::empty(shape, dtype);
  assign(padded.sliced(axis, 0, a.shape(axis)), a);
  cleared(padded.sliced(axis, a.shape(axis), length - a.shape(axis)));
  return padded;
}

void transformRows(const Tensor& from, const Tensor& to, int axis, Index length, Domain domain, double scale,
                   bool inverse) {
  if (to.size() == 0) return;
  const Walk walk(to.shape(), {&from, &to}, AxisSet().set().reset(axis));
  const auto [rows, rowStrides] = walk.columns();
  constexpr Index kManyRows = 3;
  const auto plan = kernels::fft::planFor(to.dtype().real(), {length, domain, rows >= kManyRows});
  const auto run = [&](Index begin, Index end) {
    for (Index batch = begin; batch < end; ++batch) {
      const Offsets offsets = walk.position(batch * rows);
      plan->run({{from.data() + offsets[0], rowStrides[0], from.stride(axis)},
                 {to.data() + offsets[1], rowStrides[1], to.stride(axis)},
                 rows,
                 scale,
                 inverse});
    }
  };
  // With few batches, the threads are better used within each.
  constexpr Index kManyBatches = 16;
  const Index batches = walk.count() / rows;
  if (batches < kManyBatches) return run(0, batches);
  parallelRanges(batches, static_cast<double>(rows * length) * std::log2(2.0 * length), run);
}

// The transforms along one axis, worked out from shapes alone.
struct Pass {
  Fourier kind;
  int axis;
  Index length;
  double scale;
  Domain domain;
  Shape resultShape;
  DType resultType;

  Index inputCount() const { return domain == Domain::HalfToReal ? length / 2 + 1 : length; }
  DType inputType() const {
    return domain == Domain::RealToHalf ? resultType.real() : promoteTypes(resultType, Type::Complex64);
  }
};

// Throws if the pass is invalid or cannot fit in memory.
Pass planPass(Fourier kind, const Shape& shape, DType dtype, std::optional<std::int64_t> requested, int axis,
              const std::optional<std::string>& norm) {
  const DType complex = complexTypeOf(dtype);
  if (readsReals(kind) && dtype.isComplex()) fail(ErrorKind::Type, "the input must be real, got {}", dtype);
  const std::int64_t natural = writesReals(kind) ? 2 * (std::int64_t{shape[axis]} - 1) : shape[axis];
  if (requested.value_or(natural) < 1)
    fail(ErrorKind::Value, "the number of points must be at least 1, got {}", requested.value_or(natural));
  const Index length = checkedLength(requested.value_or(natural));
  const double scale = scaleOf(kind, length, norm.value_or("backward"));
  const Domain domain = writesReals(kind)                               ? Domain::HalfToReal
                        : dtype.isComplex() || kind == Fourier::Inverse ? Domain::Complex
                                                                        : Domain::RealToHalf;
  Pass pass = {kind, axis, length, scale, domain, shape, writesReals(kind) ? complex.real() : complex};
  pass.resultShape[axis] = readsReals(kind) ? length / 2 + 1 : length;

  const Index rows = checkedCount(pass.resultShape, pass.resultType.itemsize()) / pass.resultShape[axis];
  if (rows == 0) return pass;
  const bool copiesInput = dtype != pass.inputType() || pass.inputCount() > shape[axis];
  const double rowBytes = static_cast<double>(pass.resultShape[axis]) * pass.resultType.itemsize() +
                          (copiesInput ? static_cast<double>(pass.inputCount()) * pass.inputType().itemsize() : 0);
  requireRoom(rows * rowBytes + kernels::fft::leastWorkingBytes(complex.real(), length, domain));
  return pass;
}

Tensor transformed(const Pass& pass, const Tensor& a) {
  const auto [kind, axis, length, scale, domain, shape, dtype] = pass;
  Tensor result = Tensor::empty(shape, dtype);
  const Tensor input = resized(a, axis, pass.inputCount(), pass.inputType());
  transformRows(kind == Fourier::Hermitian ? apply<"conj">(input) : input, result, axis, length, domain, scale,
                kind == Fourier::Inverse);
  if (kind == Fourier::InverseHermitian) applyInto<"conj">(result, result);
  // The spectrum of a real signal is its own mirror image.
  const Index half = length / 2 + 1;
  if (kind == Fourier::Forward && domain == Domain::RealToHalf && length > half) {
    applyInto<"conj">(result.sliced(axis, half, length - half), result.sliced(axis, length - half, length - half, -1));
  }
  return result;
}

}  // namespace

Tensor fourier(Fourier kind, const Tensor& a, std::optional<std::int64_t> length, int axis,
               const std::optional<std::string>& norm, const MaybeTensor& out) {
  return finished(transformed(planPass(kind, a.shape(), a.dtype(), length, normalizeAxis(axis, a.ndim()), norm), a),
                  a.dtype(), out);
}

Tensor fourierOverAxes(Fourier kind, const Tensor& a, const std::optional<Lengths>& lengths,
                       const std::optional<Axes>& axes, const std::optional<std::string>& norm,
                       const MaybeTensor& out) {
  const int count = axes ? static_cast<int>(axes->size()) : lengths ? static_cast<int>(lengths->size()) : a.ndim();
  if (lengths && std::ssize(*lengths) != count)
    fail(ErrorKind::Value, "s has {} lengths, but there are {} axes", lengths->size(), count);
  const bool hasRealAxis = readsReals(kind) || writesReals(kind);
  if (count == 0 && hasRealAxis) fail(ErrorKind::Index, "there is no axis to transform");
  if (count == 0) return deliver(copy(a), out);

  std::vector<Pass> passes;
  for (int step = 0; step < count; ++step) {
    // The real transform, on the last of the axes, is done first when it reads reals and last when it writes them.
    const int i = writesReals(kind) ? step : count - 1 - step;
    const int axis = normalizeAxis(axes ? (*axes)[i] : i - count, a.ndim());
    const bool isLast = i == count - 1;
    const Fourier stepKind = isLast || !hasRealAxis ? kind : readsReals(kind) ? Fourier::Forward : Fourier::Inverse;
    std::int64_t length = lengths && (*lengths)[i] != -1 ? (*lengths)[i] : a.shape(axis);
    if (!lengths && writesReals(stepKind)) length = 2 * (length - 1);
    passes.push_back(step == 0
                         ? planPass(stepKind, a.shape(), a.dtype(), length, axis, norm)
                         : planPass(stepKind, passes.back().resultShape, passes.back().resultType, length, axis, norm));
  }
  Tensor result = a;
  for (const Pass& pass : passes) result = transformed(pass, result);
  return finished(result, a.dtype(), out);
}

}  // namespace nd
