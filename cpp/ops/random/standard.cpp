#include "ops/random/standard.h"

#include <cmath>

#include "kernels/random/gamma.h"
#include "kernels/random/standard.h"
#include "ops/creation/copy.h"
#include "ops/random/draw.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/function_ref.h"

namespace nd::random {
namespace {

namespace kernel = kernels::random;

// Checks the arguments, and delivers what `make` gives for the size.
Tensor delivered(const Size& size, MaybeDType asked, const MaybeTensor& out,
                 FunctionRef<Tensor(const Size&, DType)> make) {
  const DType dtype = asked.value_or(Type::Float64);
  if (dtype != Type::Float32 && dtype != Type::Float64)
    fail(ErrorKind::Type, "dtype must be float32 or float64, got {}", dtype);
  if (!out) return make(size, dtype);
  if (out->dtype() != dtype) fail(ErrorKind::Type, "out must have the dtype {}, got {}", dtype, out->dtype());
  const Tensor samples = make(size ? size : out->shape(), dtype);
  requireOutput(*out, samples.shape());
  // NumPy fills an `out` in Fortran order as it lies in memory.
  const Tensor reversed = reversedAxes(*out);
  const Tensor& target = reversed.isContiguous() ? reversed : *out;
  assign(target, reshape(samples, target.shape()));
  return *out;
}

template <class T>
using Fill = void (*)(kernel::Pcg64&, std::span<T>);

Tensor filled(Source& bits, const Size& size, MaybeDType dtype, const MaybeTensor& out, Fill<float> floats,
              Fill<double> doubles) {
  return delivered(size, dtype, out, [&](const Size& shape, DType type) {
    Tensor samples = Tensor::empty(shape ? *shape : Shape(), type);
    type == Type::Float32 ? floats(bits.pcg, samples.items<float>()) : doubles(bits.pcg, samples.items<double>());
    return samples;
  });
}

template <class T>
void fillByInversion(kernel::Pcg64& bits, std::span<T> samples) {
  kernel::fillUniform(bits, samples);
  for (T& sample : samples) sample = static_cast<T>(-std::log1p(-static_cast<double>(sample)));
}

}  // namespace

Tensor random(Source& bits, const Size& size, MaybeDType dtype, const MaybeTensor& out) {
  return filled(bits, size, dtype, out, kernel::fillUniform, kernel::fillUniform);
}

Tensor standardNormal(Source& bits, const Size& size, MaybeDType dtype, const MaybeTensor& out) {
  return filled(bits, size, dtype, out, kernel::fillNormal, kernel::fillNormal);
}

Tensor standardExponential(Source& bits, const Size& size, MaybeDType dtype, const std::optional<std::string>& method,
                           const MaybeTensor& out) {
  if (method == "inv") return filled(bits, size, dtype, out, fillByInversion, fillByInversion);
  if (method && method != "zig") fail(ErrorKind::Value, "method must be 'zig' or 'inv', got '{}'", *method);
  return filled(bits, size, dtype, out, kernel::fillExponential, kernel::fillExponential);
}

Tensor standardGamma(Source& bits, const Tensor& shape, const Size& size, MaybeDType dtype, const MaybeTensor& out) {
  Distribution gamma = distributionNamed("plainGamma");
  if (dtype == Type::Float32) {
    gamma.sample = [](Source& source, double k, auto...) -> double {
      return kernel::standardGamma(source, static_cast<float>(k));
    };
  }
  const Parameter parameter = {.tensor = shape};
  return delivered(size, dtype, out, [&](const Size& full, DType type) {
    return converted(draw(bits, gamma, {&parameter, 1}, full), type);
  });
}

}  // namespace nd::random
