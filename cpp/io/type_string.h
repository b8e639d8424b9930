#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/dtype.h"

namespace nd::io {

// What a string such as "<f4", "|S5" or ">M8[ns]" says.
struct TypeString {
  char order;                  // '<', '>' or '|'.
  std::optional<DType> dtype;  // Nothing for void.
  Index size;
};

// A FormatError for a type that is unknown or that we refuse.
TypeString readTypeString(std::string_view text);

// Whether the items are Python objects, which a file holds as a pickle.
bool isObjectType(std::string_view text);

// For any dtype but a record. Those that NumPy lacks are void.
std::string writeTypeString(DType dtype);

// A FormatError for an item that no tensor could hold.
Index checkedItemsize(double bytes);

}  // namespace nd::io
