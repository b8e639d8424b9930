// Numbers from text, correctly rounded. The text must be the number alone, with no space round it.
#pragma once

#include <complex>
#include <optional>
#include <string_view>

#include "core/time_unit.h"

namespace nd::kernels {

// "1", "-.5", "+1e-3", "inf", "Infinity" or "NaN". Beyond float64's range it gives an infinity or zero.
std::optional<double> parseFloat(std::string_view text, char decimalMark = '.');

// "1", "2j", "1-2j" or "(1+2j)". Also "1+-2j", which old versions of np.savetxt wrote.
std::optional<std::complex<double>> parseComplex(std::string_view text);

// Decimal digits, perhaps after a sign. A number that no 64-bit type holds may come back as another such number.
std::optional<Wide> parseInteger(std::string_view text);

}  // namespace nd::kernels
