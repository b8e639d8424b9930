#pragma once

#include "kernels/elementwise/make_loops.h"
#include "kernels/elementwise/with_fallback.h"

namespace nd {

// The loops of a function of real and complex numbers, from an approximation with a fallback and a complex function.
template <class Real, auto kComplex>
inline constexpr kernels::Loops kAnalytic =
    kernels::unary<kernels::WithFallback<Real>>(kFloats) | kernels::unary<kernels::OnComplex<kComplex>>(kComplexes);

}  // namespace nd
