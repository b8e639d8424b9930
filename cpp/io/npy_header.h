#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/tensor.h"
#include "io/descr.h"

namespace nd::io {

struct NpyHeader {
  FileItem item;
  std::vector<std::int64_t> shape;  // A file may be far larger than a tensor.
  bool isFortran;
  std::int64_t dataStart;
  std::int64_t dataBytes;
};

// Where the data starts, from the first 12 bytes or more of a file, or all of a shorter one.
Index npyDataStart(std::string_view start);

// `start` is the file up to its data, or all of a shorter one. A FormatError if the header is bad, or promises more
// than a file of `fileSize` holds.
NpyHeader parseNpyHeader(std::string_view start, std::optional<DType> voidAs, std::optional<std::int64_t> fileSize);

// Whether a pickle follows the header, in place of the items. parseNpyHeader refuses such a file.
bool holdsPickle(std::string_view start);

// Uninitialised, and laid out as the file's data is. A MemoryError if no tensor can be that large.
Tensor emptyForData(const NpyHeader& header);

// What np.save writes before the items of a little-endian array in C order.
std::string writeNpyHeader(DType dtype, const Shape& shape);

}  // namespace nd::io
