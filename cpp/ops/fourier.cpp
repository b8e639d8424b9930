#include "ops/fourier.h"

#include <cmath>

#include "iter/walk.h"
#include "kernels/fft/planner.h"
#include "ops/copy.h"
#include "ops/creation.h"
#include "ops/ufunc.h"
#include "runtime/error.h"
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

Tensor transformed(Fourier kind, const Tensor& a, std::optional<std::int64_t> requested, int axis,
                   const std::optional<std::string>& norm) {
  const DType complex = complexTypeOf(a.dtype());
  if (readsReals(kind) && a.dtype().isComplex()) fail(ErrorKind::Type, "the input must be real, got {}", a.dtype());
  const std::int64_t natural = writesReals(kind) ? 2 * (std::int64_t{a.shape(axis)} - 1) : a.shape(axis);
  if (requested.value_or(natural) < 1)
    fail(ErrorKind::Value, "the number of points must be at least 1, got {}", requested.value_or(natural));
  const Index length = checkedLength(requested.value_or(natural));
  const double scale = scaleOf(kind, length, norm.value_or("backward"));
  const Index half = length / 2 + 1;
  Shape shape = a.shape();
  shape[axis] = readsReals(kind) ? half : length;
  Tensor result = Tensor::empty(shape, writesReals(kind) ? complex.real() : complex);

  if (writesReals(kind)) {
    const Tensor spectrum = resized(a, axis, half, complex);
    transformRows(kind == Fourier::Hermitian ? apply<"conj">(spectrum) : spectrum, result, axis, length,
                  Domain::HalfToReal, scale, false);
  } else if (a.dtype().isComplex() || kind == Fourier::Inverse) {
    transformRows(resized(a, axis, length, complex), result, axis, length, Domain::Complex, scale,
                  kind == Fourier::Inverse);
  } else {
    transformRows(resized(a, axis, length, complex.real()), result, axis, length, Domain::RealToHalf, scale, false);
    if (kind == Fourier::InverseHermitian) applyInto<"conj">(result, result);
    if (kind == Fourier::Forward && length > half)
      applyInto<"conj">(result.sliced(axis, half, length - half),
                        result.sliced(axis, length - half, length - half, -1));
  }
  return result;
}

}  // namespace

Tensor fourier(Fourier kind, const Tensor& a, std::optional<std::int64_t> length, int axis,
               const std::optional<std::string>& norm, const MaybeTensor& out) {
  return finished(transformed(kind, a, length, normalizeAxis(axis, a.ndim()), norm), a.dtype(), out);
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

  Tensor result = a;
  for (int step = 0; step < count; ++step) {
    // The real axis comes first on the way out and last on the way back.
    const int i = writesReals(kind) ? step : count - 1 - step;
    const int axis = normalizeAxis(axes ? (*axes)[i] : i - count, a.ndim());
    const bool isLast = i == count - 1;
    const Fourier stepKind = isLast || !hasRealAxis ? kind : readsReals(kind) ? Fourier::Forward : Fourier::Inverse;
    std::int64_t length = lengths && (*lengths)[i] != -1 ? (*lengths)[i] : a.shape(axis);
    if (!lengths && writesReals(stepKind)) length = 2 * (length - 1);
    result = transformed(stepKind, result, length, axis, norm);
  }
  return finished(result, a.dtype(), out);
}

}  // namespace nd
