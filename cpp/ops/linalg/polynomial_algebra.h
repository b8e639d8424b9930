// Functions that give a polynomial, as its coefficients with the highest power first.
#pragma once

#include <utility>

#include "core/tensor.h"

namespace nd {

// The monic polynomial with these roots, or with the eigenvalues of this matrix as its roots.
Tensor poly(const Tensor& rootsOrMatrix);
Tensor polyadd(const Tensor& a, const Tensor& b);
Tensor polysub(const Tensor& a, const Tensor& b);
Tensor polymul(const Tensor& a, const Tensor& b);
// The quotient and the remainder.
std::pair<Tensor, Tensor> polydiv(const Tensor& dividend, const Tensor& divisor);
Tensor polyder(const Tensor& p, int order);
// `constants` has the constant of each integration in turn, or one for all. They are zero by default.
Tensor polyint(const Tensor& p, int order, const MaybeTensor& constants);

}  // namespace nd
