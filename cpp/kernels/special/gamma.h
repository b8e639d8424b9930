// The gamma function and its relatives.
#pragma once

namespace nd::kernels::special {

double gamma(double x);
// The logarithm of |gamma(x)|.
double logGamma(double x);
double digamma(double x);
double beta(double a, double b);

// What Stirling's formula lacks: log gamma(a) - ((a - 1/2) log(a) - a + log(2 pi) / 2), for a > 0.
double stirlingError(double a);
// log(gamma(a + step) / gamma(a)) for a > 0, which keeps its digits for a tiny step.
double logGammaRatio(double a, double step);

}  // namespace nd::kernels::special
