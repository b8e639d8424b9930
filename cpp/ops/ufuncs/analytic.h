#pragma once

#include "kernels/guarded.h"
#include "kernels/make_loops.h"

namespace nd {

// The loops of a function of real and complex numbers, from a guarded approximation and a complex function.
template <class Real, auto kComplex>
inline constexpr kernels::Loops kAnalytic =
    kernels::unary<kernels::Guarded<Real>>(kFloats) | kernels::unary<kernels::OnComplex<kComplex>>(kComplexes);

}  // namespace nd
