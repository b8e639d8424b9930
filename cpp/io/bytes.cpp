#include "io/bytes.h"

#include <algorithm>

namespace nd::io {

std::uint64_t readNumber(std::string_view bytes, std::size_t position, int width) {
  std::uint64_t value = 0;
  for (int i = width - 1; i >= 0; --i) value = value << 8 | static_cast<std::uint8_t>(bytes[position + i]);
  return value;
}

std::int64_t readSize(std::string_view bytes, std::size_t position, int width) {
  return static_cast<std::int64_t>(std::min(readNumber(bytes, position, width), std::uint64_t{1} << 50));
}

void appendNumber(std::string& bytes, std::uint64_t value, int width) {
  for (int i = 0; i < width; ++i, value >>= 8) bytes += static_cast<char>(value);
}

std::string_view bytesOf(const Tensor& tensor) {
  return {tensor.data(), static_cast<std::size_t>(tensor.size() * tensor.itemsize())};
}

Tensor tensorOf(std::string_view bytes) {
  Tensor tensor = Tensor::empty({static_cast<Index>(bytes.size())}, Type::UInt8);
  bytes.copy(tensor.data(), bytes.size());
  return tensor;
}

}  // namespace nd::io
