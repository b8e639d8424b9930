#include "io/npy_header.h"

#include <algorithm>

#include "core/python_text.h"
#include "core/utf8.h"
#include "io/bytes.h"
#include "io/sniff.h"
#include "ops/creation/copy.h"
#include "runtime/error.h"

namespace nd::io {
namespace {

using Is = Literal::Is;

constexpr std::size_t kVersionAt = kNpyMagic.size();
constexpr std::size_t kLengthAt = kVersionAt + 2;
constexpr std::uint64_t kMaxHeaderBytes = 1 << 20;
// Positions in a file cross to JavaScript as numbers.
constexpr double kMaxFileBytes = 0x1p52;

int lengthWidth(int version) { return version == 1 ? 2 : 4; }

void requireBytes(std::string_view start, std::size_t count) {
  if (start.size() < count)
    fail(ErrorKind::Format, "truncated: it ends inside the header, after {} bytes", start.size());
}

std::string toUtf8(std::string_view text, int version) {
  std::string encoded;
  if (version < 3) {
    for (const char latin1 : text) appendUtf8(encoded, static_cast<std::uint8_t>(latin1));
    return encoded;
  }
  for (const char32_t codePoint : decodeUtf8(text)) appendUtf8(encoded, codePoint);
  if (encoded != text) fail(ErrorKind::Format, "bad header: it is not valid UTF-8");
  return encoded;
}

std::string headerText(std::string_view start, Index dataStart) {
  requireBytes(start, dataStart);
  const auto version = static_cast<int>(readNumber(start, kVersionAt, 1));
  return toUtf8(start.substr(0, dataStart).substr(kLengthAt + lengthWidth(version)), version);
}

std::vector<DType> readLabels(std::string_view comment) {
  std::vector<DType> labels;
  while (!comment.empty()) {
    const std::string_view word = comment.substr(0, comment.find_first_of("# \n"));
    for (const DTypeInfo& info : kNumericDTypes) {
      if (info.name == word && needsLabel(info.type)) labels.emplace_back(info.type);
    }
    comment.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return labels;
}

struct Entries {
  const Literal& descr;
  const Literal& order;
  const Literal& shape;
};

Entries readEntries(const Literal& dict) {
  static constexpr std::string_view kKeys[] = {"descr", "fortran_order", "shape"};
  if (dict.is != Is::Dict) fail(ErrorKind::Format, "bad header: it is not a dict");
  const Literal* values[std::size(kKeys)] = {};
  for (std::size_t i = 0; i < dict.items.size(); i += 2) {
    const std::string_view* key = std::ranges::find(kKeys, dict.items[i].text);
    if (key == std::end(kKeys)) fail(ErrorKind::Format, "bad header: unknown key {}", excerpt(dict.items[i].text));
    values[key - kKeys] = &dict.items[i + 1];
  }
  for (std::size_t i = 0; i < std::size(kKeys); ++i) {
    if (values[i] == nullptr) fail(ErrorKind::Format, "bad header: '{}' is missing", kKeys[i]);
  }
  return {*values[0], *values[1], *values[2]};
}

std::int64_t checkedDataBytes(const std::vector<std::int64_t>& shape, Index itemsize) {
  if (shape.size() > kMaxAxes) fail(ErrorKind::Format, "it has {} axes, and the limit is {}", shape.size(), kMaxAxes);
  // Lengths of 0 count as 1 in this check, as in NumPy, so that the strides of an empty array cannot overflow either.
  auto span = static_cast<double>(std::max<Index>(itemsize, 1));
  for (const std::int64_t length : shape) span *= static_cast<double>(std::max<std::int64_t>(length, 1));
  if (span > kMaxFileBytes) fail(ErrorKind::Format, "its shape is too large for any file: it comes to {} bytes", span);
  std::int64_t bytes = itemsize;
  for (const std::int64_t length : shape) bytes *= length;
  return bytes;
}

std::string wrapHeader(std::string_view text, int version) {
  constexpr std::size_t kAlignment = 64;
  const std::size_t padding = kAlignment - (kLengthAt + lengthWidth(version) + text.size() + 1) % kAlignment;
  const std::size_t length = text.size() + padding + 1;
  if (version == 1 && length > UINT16_MAX) return wrapHeader(text, 2);
  if (length > kMaxHeaderBytes) fail(ErrorKind::Value, "the header would be larger than the limit of 1 MiB");
  std::string header(kNpyMagic);
  appendNumber(header, version, 2);
  appendNumber(header, length, lengthWidth(version));
  return header.append(text).append(padding, ' ') + '\n';
}

}  // namespace

Index npyDataStart(std::string_view start) {
  requireFileKind(FileKind::Npy, start);
  requireBytes(start, kLengthAt);
  const auto version = static_cast<int>(readNumber(start, kVersionAt, 2));
  if (version < 1 || version > 3) {
    fail(ErrorKind::Format, "unknown .npy version {}.{}: 1.0, 2.0 and 3.0 can be read", version % 256, version / 256);
  }
  const std::size_t textStart = kLengthAt + lengthWidth(version);
  requireBytes(start, textStart);
  const std::uint64_t length = readNumber(start, kLengthAt, lengthWidth(version));
  if (length > kMaxHeaderBytes)
    fail(ErrorKind::Format, "its header of {} bytes is too large: the limit is 1 MiB", length);
  return static_cast<Index>(textStart + length);
}

NpyHeader parseNpyHeader(std::string_view start, std::optional<DType> voidAs, std::optional<std::int64_t> fileSize) {
  const Index dataStart = npyDataStart(start);
  const std::string text = headerText(start, dataStart);
  const ParsedLiteral parsed = parseLiteral(text);
  const Entries entries = readEntries(parsed.value);
  if (entries.order.is != Is::Bool) fail(ErrorKind::Format, "bad header: 'fortran_order' must be True or False");
  std::vector<std::int64_t> shape = readLengths(entries.shape, "'shape'");
  FileItem item = readDescr(entries.descr, {readLabels(parsed.rest), voidAs});
  const std::int64_t dataBytes = checkedDataBytes(shape, item.dtype.itemsize());
  if (fileSize && *fileSize < dataStart + dataBytes) {
    fail(ErrorKind::Format, "truncated: it has {} of the {} bytes that its header promises", *fileSize,
         dataStart + dataBytes);
  }
  return {std::move(item), std::move(shape), entries.order.number != 0, dataStart, dataBytes};
}

bool holdsPickle(std::string_view start) {
  const std::string text = headerText(start, npyDataStart(start));
  return holdsObjects(readEntries(parseLiteral(text).value).descr);
}

Tensor emptyForData(const NpyHeader& header) {
  if (header.dataBytes > kMaxStorageBytes) {
    fail(ErrorKind::Memory,
         "{} bytes are too large: the limit for a tensor is 2 GiB. Read it in parts, with open or openSafetensors",
         header.dataBytes);
  }
  Shape shape;
  for (const std::int64_t length : header.shape)
    shape.insert(header.isFortran ? 0 : shape.size(), checkedLength(length));
  const Tensor tensor = Tensor::empty(shape, header.item.dtype);
  return header.isFortran ? reversedAxes(tensor) : tensor;
}

std::string writeNpyHeader(DType dtype, const Shape& shape) {
  std::vector<DType> labels;
  std::string text = format("{'descr': {}, 'fortran_order': False, 'shape': {}, }", writeDescr(dtype, labels), shape);
  if (!labels.empty()) text += " #";
  for (const DType label : labels) text += format(" {}", label);
  // NumPy leaves room for the first length to grow in place.
  constexpr std::size_t kGrowthDigits = 21;
  if (!shape.empty()) text.append(kGrowthDigits - toString(shape[0]).size(), ' ');
  std::string latin1;
  for (const char32_t codePoint : decodeUtf8(text)) {
    if (codePoint > 0xFF) return wrapHeader(text, 3);
    latin1 += static_cast<char>(codePoint);
  }
  return wrapHeader(latin1, 1);
}

}  // namespace nd::io
