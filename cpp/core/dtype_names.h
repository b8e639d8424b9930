// The names and codes by which a dtype can be given. `DType::named` is defined with these.
#pragma once

#include <optional>
#include <string_view>

#include "core/dtype.h"

namespace nd {

// A name such as "float32" or "datetime64[s]", or one of NumPy's codes without a byte order: "f4", "d", "U10", "M8[s]".
// "U" and "S" have a length of 0, which stands for one that is still to be found.
std::optional<DType> findDType(std::string_view name);

// The letter in the code of a numeric dtype.
char letterOf(Kind kind);
// Whether NumPy itself has this numeric dtype, and so a code for it.
inline bool isNumpys(DType dtype) { return !dtype.isNarrow() || dtype == Type::Float16; }

}  // namespace nd
