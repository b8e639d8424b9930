// The 'descr' of a .npy header, which describes an item.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/dtype.h"
#include "io/item_decoding.h"
#include "io/python_literal.h"

namespace nd::io {

// NumPy writes the dtypes that it lacks as void, so that their names must come from elsewhere.
struct VoidNames {
  std::vector<DType> labels;    // From the header's comment: one for each ambiguous type, in their order.
  std::optional<DType> voidAs;  // From the caller: for unlabelled ones of its size.
};

struct FileItem {
  DType dtype;
  ItemDecoding decoding;
};

// A FormatError for what NumPy would not read, and for what we refuse.
FileItem readDescr(const Literal& descr, const VoidNames& names);

// Whether the item is a Python object, or a record with one among its fields.
bool holdsObjects(const Literal& descr);

// As NumPy writes it, in UTF-8. Adds the dtypes that need a label to `labels`.
std::string writeDescr(DType dtype, std::vector<DType>& labels);

// Whether a file cannot tell this dtype without a label.
bool needsLabel(DType dtype);

// The lengths in a tuple, or a FormatError that calls it `what`.
std::vector<std::int64_t> readLengths(const Literal& tuple, const char* what);

}  // namespace nd::io
