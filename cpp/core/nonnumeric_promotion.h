// Promotion and casting rules for the pairs of dtypes in which one or both are not numeric.
#pragma once

#include <optional>

#include "core/promotion.h"

namespace nd {

std::optional<DType> commonNonnumericType(DType a, DType b);
bool canCastNonnumeric(DType from, DType to, Casting casting);

// Null if there is none of that name.
const Field* findField(DType record, std::string_view name);
// Whether both are records whose fields have the same names and shapes. JavaScript's objects have no fixed order.
bool haveSameFields(DType a, DType b);

// The bytes in one character of a text dtype, and the characters in one item.
inline Index characterSize(DType text) { return text.type() == Type::Unicode ? 4 : 1; }
inline Index textLength(DType text) { return text.itemsize() / characterSize(text); }
// The characters that NumPy sets aside for an item of any dtype but a record, when it is cast to text.
Index spelledLength(DType dtype);

}  // namespace nd
