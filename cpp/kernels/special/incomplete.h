// The regularised incomplete gamma and beta functions, and Student's distribution. Outside its domain, each is NaN.
#pragma once

namespace nd::kernels::special {

double lowerGamma(double a, double x);
double upperGamma(double a, double x);
double incompleteBeta(double a, double b, double x);
double studentCdf(double freedom, double t);

}  // namespace nd::kernels::special
