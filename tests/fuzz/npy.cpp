// Any bytes are either refused with a typed error, or give a header that is safe to use and survives being written.
#include <cstring>

#include "io/bytes.h"
#include "io/npy_header.h"
#include "require.h"
#include "runtime/error.h"

namespace {

using namespace nd;
using namespace nd::io;

void requireFieldsInside(DType dtype) {
  for (const Field& field : dtype.fields()) {
    require(field.offset + field.shape.product() * field.dtype.itemsize() <= dtype.itemsize(),
            "fields lie in the item");
    requireFieldsInside(field.dtype);
  }
}

void use(const NpyHeader& header, std::string_view file) {
  const DType dtype = header.item.dtype;
  requireFieldsInside(dtype);
  const std::string written = writeNpyHeader(dtype, {0});
  require(written.size() % 64 == 0, "the data is aligned");
  require(parseNpyHeader(written, std::nullopt, written.size()).item.dtype == dtype, "the dtype survives saving");
  if (header.dataBytes == 0 || header.dataStart + header.dataBytes > std::ssize(file)) return;
  const Tensor tensor = emptyForData(header);
  require(tensor.storage().size() == header.dataBytes, "the data fills the tensor");
  std::memcpy(tensor.data(), file.data() + header.dataStart, header.dataBytes);
  decodeItems(header.item.decoding, tensor.data(), tensor.size());
}

void tryFile(std::string_view file, std::optional<DType> voidAs) {
  std::optional<NpyHeader> header;
  try {
    header = parseNpyHeader(file, voidAs, std::nullopt);
  } catch (const Error& error) {
    require(error.kind() == ErrorKind::Format, "a bad header is a FormatError");
    for (const unsigned char c : std::string_view(error.what())) require(c >= ' ', "messages have no control codes");
    return;
  }
  use(*header, file);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  if (!bytes.starts_with('{')) {
    tryFile(bytes, std::nullopt);
    return 0;
  }
  // A header's text alone is given the right length, which few mutations of a whole file would keep.
  std::string file("\x93NUMPY\3\0", 8);
  appendNumber(file, size, 4);
  tryFile(file.append(bytes).append(256, '\2'), Type::Float8E4M3);
  return 0;
}
