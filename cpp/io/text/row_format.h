// Rows of text by Python's % operator, for savetxt.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/tensor.h"

namespace nd::io {

// `pattern % row` for each row of some real, text or time matrices that stand side by side.
// With `joinsSigns`, "+-" becomes "-", as it must between the parts of a complex number.
std::string formatRows(std::span<const Tensor> matrices, std::string_view pattern, bool joinsSigns);

}  // namespace nd::io
