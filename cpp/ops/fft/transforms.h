#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tensor.h"

namespace nd {

// NumPy's six families. A half spectrum is the first n / 2 + 1 items of one that has conjugate symmetry.
enum class Fourier : std::uint8_t {
  Forward,           // fft
  Inverse,           // ifft
  Real,              // rfft: reals to a half spectrum
  InverseReal,       // irfft
  Hermitian,         // hfft: half of a symmetric signal to its real spectrum
  InverseHermitian,  // ihfft
};

using Lengths = std::vector<std::int64_t>;

// `norm` is "backward", "ortho" or "forward": the direction that is divided by n.
Tensor fourier(Fourier kind, const Tensor& a, std::optional<std::int64_t> length, int axis,
               const std::optional<std::string>& norm, const MaybeTensor& out);
// Over several axes, of which the last is the real one. A length of -1 is the tensor's own.
Tensor fourierOverAxes(Fourier kind, const Tensor& a, const std::optional<Lengths>& lengths,
                       const std::optional<Axes>& axes, const std::optional<std::string>& norm, const MaybeTensor& out);

}  // namespace nd
