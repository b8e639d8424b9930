#include "bindings/exports.h"
#include "ops/fft/frequencies.h"
#include "ops/fft/transforms.h"

namespace nd::bindings {
namespace {

using Norm = std::optional<std::string>;

template <Fourier kKind>
Tensor alongAxis(const Tensor& a, std::optional<std::int64_t> length, int axis, const Norm& norm,
                 const MaybeTensor& out) {
  return fourier(kKind, a, length, axis, norm, out);
}

template <Fourier kKind>
Tensor overAxes(const Tensor& a, const std::optional<Lengths>& lengths, const std::optional<Axes>& axes,
                const Norm& norm, const MaybeTensor& out) {
  return fourierOverAxes(kKind, a, lengths, axes, norm, out);
}

const Export kExports[] = {
    exported("fft.fft(a, n=null, axis=-1, norm=null, out=null)", alongAxis<Fourier::Forward>),
    exported("fft.ifft(a, n=null, axis=-1, norm=null, out=null)", alongAxis<Fourier::Inverse>),
    exported("fft.rfft(a, n=null, axis=-1, norm=null, out=null)", alongAxis<Fourier::Real>),
    exported("fft.irfft(a, n=null, axis=-1, norm=null, out=null)", alongAxis<Fourier::InverseReal>),
    exported("fft.hfft(a, n=null, axis=-1, norm=null, out=null)", alongAxis<Fourier::Hermitian>),
    exported("fft.ihfft(a, n=null, axis=-1, norm=null, out=null)", alongAxis<Fourier::InverseHermitian>),
    exported("fft.fft2(a, s=null, axes=[-2,-1], norm=null, out=null)", overAxes<Fourier::Forward>),
    exported("fft.ifft2(a, s=null, axes=[-2,-1], norm=null, out=null)", overAxes<Fourier::Inverse>),
    exported("fft.rfft2(a, s=null, axes=[-2,-1], norm=null, out=null)", overAxes<Fourier::Real>),
    exported("fft.irfft2(a, s=null, axes=[-2,-1], norm=null, out=null)", overAxes<Fourier::InverseReal>),
    exported("fft.fftn(a, s=null, axes=null, norm=null, out=null)", overAxes<Fourier::Forward>),
    exported("fft.ifftn(a, s=null, axes=null, norm=null, out=null)", overAxes<Fourier::Inverse>),
    exported("fft.rfftn(a, s=null, axes=null, norm=null, out=null)", overAxes<Fourier::Real>),
    exported("fft.irfftn(a, s=null, axes=null, norm=null, out=null)", overAxes<Fourier::InverseReal>),
    repeatable(R"(fft.fftfreq(n, d=1, dtype="float64"))", fftfreq),
    repeatable(R"(fft.rfftfreq(n, d=1, dtype="float64"))", rfftfreq),
    repeatable("fft.fftshift(x, axes=null)", fftshift),
    repeatable("fft.ifftshift(x, axes=null)", ifftshift),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
