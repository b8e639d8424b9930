#include "ops/fft/frequencies.h"

#include "ops/creation/copy.h"
#include "ops/shape/repetition.h"
#include "runtime/error.h"

namespace nd {
namespace {

Tensor frequencies(std::int64_t length, double spacing, DType dtype, bool isHalf) {
  if (!dtype.isFloat()) fail(ErrorKind::Type, "dtype must be a real floating type, got {}", dtype);
  if (length < 1) fail(ErrorKind::Value, "n must be at least 1, got {}", length);
  if (spacing == 0) fail(ErrorKind::Value, "the spacing d must not be zero");
  const Tensor result = Tensor::empty({checkedLength(isHalf ? length / 2 + 1 : length)}, Type::Float64);
  const double step = 1 / (static_cast<double>(length) * spacing);
  for (std::int64_t k = 0; double& frequency : result.items<double>()) {
    frequency = static_cast<double>(isHalf || 2 * k < length ? k : k - length) * step;
    ++k;
  }
  return converted(result, dtype);
}

Tensor rolledByHalf(const Tensor& a, const std::optional<Axes>& axes, int direction) {
  Axes chosen = axes.value_or(Axes());
  for (int axis = 0; !axes && axis < a.ndim(); ++axis) chosen.push_back(axis);
  if (chosen.empty()) return copy(a);
  std::vector<std::int64_t> shifts;
  for (const int axis : chosen)
    shifts.push_back(std::int64_t{direction} * (a.shape(normalizeAxis(axis, a.ndim())) / 2));
  return roll(a, shifts, chosen);
}

}  // namespace

Tensor fftfreq(std::int64_t length, double spacing, DType dtype) { return frequencies(length, spacing, dtype, false); }
Tensor rfftfreq(std::int64_t length, double spacing, DType dtype) { return frequencies(length, spacing, dtype, true); }

Tensor fftshift(const Tensor& a, const std::optional<Axes>& axes) { return rolledByHalf(a, axes, 1); }
Tensor ifftshift(const Tensor& a, const std::optional<Axes>& axes) { return rolledByHalf(a, axes, -1); }

}  // namespace nd
