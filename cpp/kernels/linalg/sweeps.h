// The QR iteration, for the small bands at which divide and conquer stops.
#pragma once

#include "kernels/linalg/bands.h"

namespace nd::kernels {

// Both rotate the columns of the bases that they are given, leave the values on the diagonal in no order, and return
// false if they did not converge.
bool sweepTridiagonal(const Band& band, const Basis& vectors);
bool sweepBidiagonal(const Band& band, const Basis& left, const Basis& right);

// The same for the left vectors alone, with LAPACK's thresholds and its way with a block of two, which give LAPACK's
// signs. The values may be negative.
bool sweepAsLapack(const Band& band, const Basis& left);

}  // namespace nd::kernels
