#pragma once

#include "ops/elementwise/ufunc.h"

namespace nd {

std::span<const Ufunc> arithmeticUfuncs();
std::span<const Ufunc> exponentialUfuncs();
std::span<const Ufunc> floatingUfuncs();
std::span<const Ufunc> floatPartUfuncs();
std::span<const Ufunc> integerUfuncs();
std::span<const Ufunc> logicUfuncs();
std::span<const Ufunc> specialUfuncs();
std::span<const Ufunc> timeUfuncs();
std::span<const Ufunc> trigonometricUfuncs();

}  // namespace nd
