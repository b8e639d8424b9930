// Complex functions in double precision, with the branch cuts and special values of C99 and the Array API.
#pragma once

#include <complex>

namespace nd::kernels::complex {

using Number = std::complex<double>;

Number sign(Number z);
Number sqrt(Number z);
Number exp(Number z);
Number expm1(Number z);
Number log(Number z);
Number log1p(Number z);
Number log2(Number z);
Number log10(Number z);
Number sin(Number z);
Number cos(Number z);
Number tan(Number z);
Number sinh(Number z);
Number cosh(Number z);
Number tanh(Number z);
Number asin(Number z);
Number acos(Number z);
Number atan(Number z);
Number asinh(Number z);
Number acosh(Number z);
Number atanh(Number z);
Number pow(Number base, Number exponent);

}  // namespace nd::kernels::complex
