#include "ops/random/integers.h"

#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "kernels/random/bounded.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "runtime/error.h"

namespace nd::random {
namespace {

// Holds every int64 and uint64, and one past either end.
using Whole = __int128;

// One end of the range of each sample.
class Bounds {
 public:
  Bounds(const Tensor& given, const Shape& shape, std::string_view name) : values_(given), name_(name) {
    if (given.size() != 1) values_ = given.broadcast(shape);
    // A bigint just below int64's range rounds to -2^63, which is in range. It is replaced by a value that is not.
    if (sideOutOfRange(given, Type::Int64) < 0) values_ = Tensor::scalar(-0x1p64);
    const Kind kind = given.dtype().kind();
    values_ = !given.dtype().isBoolOrInteger() ? realParameter(values_, name)
                                               : contiguous(values_, kind == Kind::Signed ? Type::Int64 : Type::UInt64);
  }

  bool isShared() const { return values_.size() == 1; }

  Whole operator[](Index sample) const {
    const char* const item = values_.data() + (isShared() ? 0 : sample * values_.itemsize());
    if (values_.dtype() == Type::Int64) return loadItem<std::int64_t>(item);
    if (values_.dtype() == Type::UInt64) return loadItem<std::uint64_t>(item);
    const auto value = loadItem<double>(item);
    if (value != std::trunc(value)) fail(ErrorKind::Value, "{} must be a whole number, got {}", name_, value);
    return static_cast<Whole>(std::clamp(value, -0x1p65, 0x1p65));
  }

 private:
  Tensor values_;
  std::string_view name_;
};

}  // namespace

Tensor integers(Source& bits, const Tensor& low, const MaybeTensor& high, const Size& size, DType dtype,
                bool endpoint) {
  if (!high) return integers(bits, weakInteger(0), low, size, dtype, endpoint);
  if (!dtype.isBoolOrInteger()) fail(ErrorKind::Type, "dtype must be an integer type or bool, got {}", dtype);
  Tensor samples = Tensor::empty(sampleShape(size, broadcastShapes(low.shape(), high->shape())), dtype);
  const Bounds lows(low, samples.shape(), "low");
  const Bounds highs(*high, samples.shape(), "high");
  const IntegerLimits limits = integerLimits(dtype);
  const Index itemsize = dtype.itemsize();
  const Index count = samples.size();
  const Index run = lows.isShared() && highs.isShared() ? count : 1;
  kernels::random::BoundedDraws draws(bits, dtype == Type::Bool ? 1 : 8 * static_cast<int>(itemsize));
  for (Index i = 0; i < count; i += run) {
    const Whole least = lows[i];
    const Whole most = highs[i] - (endpoint ? 0 : 1);
    if (least < limits.min || most > limits.max)
      fail(ErrorKind::Value, "{} is out of bounds for {}", least < limits.min ? "low" : "high", dtype);
    if (least > most) {
      fail(ErrorKind::Value, "there is no integer from {} up to {}", static_cast<double>(least),
           static_cast<double>(highs[i]));
    }
    draws.fill(samples.data() + i * itemsize, itemsize, run, static_cast<std::uint64_t>(least),
               static_cast<std::uint64_t>(most - least));
  }
  return samples;
}

Tensor tomaxint(Source& bits, const Size& size) {
  Tensor samples = Tensor::empty(size.value_or(Shape()), Type::Int64);
  for (std::uint64_t& sample : samples.items<std::uint64_t>()) sample = bits.next64() >> 1;
  return samples;
}

}  // namespace nd::random
