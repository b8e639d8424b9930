#include "bindings/results.h"

#include <algorithm>

#include "core/utf8.h"

namespace nd::bindings {

void writeTensor(Writer& writer, const Tensor& tensor) {
  double* words = writer.open(Tag::Tensor, 6 + 2 * tensor.ndim());
  const Storage& storage = tensor.storage();
  *words++ = static_cast<double>(reinterpret_cast<std::uintptr_t>(storage.data()));
  *words++ = storage.giveToHost() ? static_cast<double>(storage.size()) : -1;
  *words++ = tensor.dtype().id();
  *words++ = tensor.isReadOnly() ? kReadOnlyFlag : 0;
  *words++ = static_cast<double>(tensor.offset());
  *words++ = tensor.ndim();
  std::ranges::copy(tensor.strides(), std::ranges::copy(tensor.shape(), words).out);
}

void writeString(Writer& writer, std::string_view text) {
  const std::u32string codePoints = decodeUtf8(text);
  double* words = writer.open(Tag::String, 1 + codePoints.size());
  *words++ = static_cast<double>(codePoints.size());
  std::ranges::copy(codePoints, words);
}

void writeBigInt(Writer& writer, std::uint64_t bits, bool isSigned) {
  double* words = writer.open(Tag::BigInt, 3);
  const auto signedValue = static_cast<std::int64_t>(bits);
  words[0] = isSigned ? static_cast<double>(signedValue) : static_cast<double>(bits);
  words[1] = isSigned ? static_cast<double>(signedValue >> 32) : static_cast<double>(bits >> 32);
  words[2] = static_cast<double>(bits & UINT32_MAX);
}

}  // namespace nd::bindings
