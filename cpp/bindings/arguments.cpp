#include "bindings/arguments.h"

#include <cmath>
#include <complex>
#include <cstring>

#include "core/utf8.h"
#include "ops/common/literals.h"
#include "runtime/error.h"

namespace nd::bindings {
namespace {

Tensor readView(Reader& reader) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript holds addresses as numbers.
  Storage storage = Storage::share(reinterpret_cast<char*>(static_cast<std::uintptr_t>(reader.word())));
  const DType dtype = DType::withId(reader.integer());
  const int flags = reader.integer();
  const Index offset = reader.integer();
  const int ndim = reader.integer();
  Shape shape;
  Strides strides;
  for (int axis = 0; axis < ndim; ++axis) shape.append(reader.integer());
  for (int axis = 0; axis < ndim; ++axis) strides.append(reader.integer());
  Tensor tensor(std::move(storage), offset, dtype, shape, strides);
  if ((flags & kReadOnlyFlag) != 0) tensor.makeReadOnly();
  if ((flags & kLiteralFlag) != 0) tensor.makeLiteral();
  if ((flags & kTemporaryFlag) != 0) tensor.makeTemporary();
  return tensor;
}

Tensor readNumber(Reader& reader) {
  const double value = reader.word();
  return Tensor::scalar(value, isSafeInteger(value) ? Weak::Integer : Weak::Float);
}

// A bigint in the frame: its nearest double, its value shifted right by 32 bits (perhaps rounded), and its low 32 bits.
struct BigInt {
  explicit BigInt(Reader& reader)
      : nearest(reader.word()), high(reader.word()), low(static_cast<std::uint32_t>(reader.word())) {}

  double nearest;
  double high;
  std::uint32_t low;
};

Tensor scalarOf(const BigInt& number) {
  const auto [nearest, high, low] = number;
  if (high < -0x1p31 || high >= 0x1p32) return Tensor::scalar(nearest, Weak::Integer);
  const std::uint64_t bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(high)) << 32 | low;
  return high >= 0x1p31 ? Tensor::scalar(bits, Weak::Integer) : weakInteger(static_cast<std::int64_t>(bits));
}

Tensor readText(Reader& reader) {
  const int length = reader.integer();
  Tensor text = Tensor::empty({}, DType::text(Type::Unicode, std::max(length, 1)));
  storeItem(text.data(), 0);
  for (int i = 0; i < length; ++i) storeItem(text.data() + i * sizeof(char32_t), reader.integer());
  return text;
}

Tensor readRealScalar(Reader& reader, const char* expected) {
  const Tag tag = reader.peek();
  if (tag != Tag::Number && tag != Tag::BigInt && tag != Tag::Tensor) reader.failExpecting(expected);
  return Argument<Tensor>::read(reader);
}

}  // namespace

std::monostate Argument<std::monostate>::read(Reader& reader) {
  if (reader.peek() != Tag::None) reader.failExpecting("null");
  reader.skip();
  return {};
}

bool Argument<bool>::read(Reader& reader) {
  if (reader.peek() != Tag::Bool) reader.failExpecting("true or false");
  reader.skip();
  return reader.word() != 0;
}

double Argument<double>::read(Reader& reader) {
  if (reader.peek() != Tag::Number) return toDouble(readRealScalar(reader, "a number"), reader);
  reader.skip();
  return reader.word();
}

std::int64_t Argument<std::int64_t>::read(Reader& reader) {
  if (Reader ahead = reader; ahead.peek() == Tag::Number) {
    ahead.skip();
    if (const double value = ahead.word(); isSafeInteger(value)) {
      reader = ahead;
      return static_cast<std::int64_t>(value);
    }
  }
  return toInteger(readRealScalar(reader, "an integer"), reader);
}

AnyInteger Argument<AnyInteger>::read(Reader& reader) {
  if (reader.peek() == Tag::BigInt) {
    reader.skip();
    const BigInt number(reader);
    const Tensor scalar = scalarOf(number);
    return scalar.dtype() == Type::Int64 ? valueOf<std::int64_t>(scalar) : AnyInteger(number.nearest, number.low);
  }
  const Tensor scalar = readRealScalar(reader, "an integer");
  const double value = toDouble(scalar, reader);
  if (scalar.dtype() == Type::Int64 || !std::isfinite(value) || std::abs(value) < 0x1p63)
    return toInteger(scalar, reader);
  if (scalar.dtype() == Type::UInt64) return {value, static_cast<std::uint32_t>(valueOf<std::uint64_t>(scalar))};
  return {value, static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(value, 0x1p32)))};
}

int Argument<int>::read(Reader& reader) { return toInt(Argument<std::int64_t>::read(reader), reader); }

std::string Argument<std::string>::read(Reader& reader) {
  if (reader.peek() != Tag::String) reader.failExpecting("a string");
  reader.skip();
  // Appending costs many times as much as a store, so the ASCII that most texts consist of is written in place.
  const int count = reader.integer();
  std::string text(count, '\0');
  char* const bytes = text.data();
  for (int i = 0; i < count; ++i) {
    const int codePoint = reader.integer();
    bytes[i] = static_cast<char>(codePoint);
    if (codePoint < 0x80) continue;
    text.resize(i);
    appendUtf8(text, codePoint);
    while (++i < count) appendUtf8(text, reader.integer());
  }
  return text;
}

DType Argument<DType>::read(Reader& reader) {
  if (reader.peek() == Tag::Tensor) return Argument<Tensor>::read(reader).dtype();
  if (reader.peek() != Tag::String) reader.failExpecting("the name of a dtype");
  return DType::named(Argument<std::string>::read(reader));
}

Shape Argument<Shape>::read(Reader& reader) {
  Shape shape;
  // -1 is for reshape to fill in; every other function refuses it later.
  for (const std::int64_t length : Argument<std::vector<std::int64_t>>::read(reader))
    shape.append(length == -1 ? -1 : checkedLength(length));
  return shape;
}

Tensor Argument<Tensor>::read(Reader& reader) {
  const Tag tag = reader.peek();
  if (!accepts(tag)) reader.failExpecting("a tensor, an array or a scalar");
  const bool isFloat = reader.isFloat();
  reader.skip();
  if (tag == Tag::Tensor) return readView(reader);
  if (isFloat) return weakFloat(reader.word());
  if (tag == Tag::Number) return readNumber(reader);
  if (tag == Tag::BigInt) return scalarOf(BigInt(reader));
  if (tag == Tag::String) return readText(reader);
  if (tag == Tag::Bool) return Tensor::scalar(reader.word() != 0);
  const double real = reader.word();
  return Tensor::scalar(std::complex<double>(real, reader.word()), Weak::Complex);
}

std::vector<Tensor> readLayers(Reader& reader) {
  const Tensor tensor = Argument<Tensor>::read(reader);
  if (tensor.ndim() == 0) return {tensor};
  std::vector<Tensor> layers;
  layers.reserve(tensor.shape(0));
  for (Index i = 0; i < tensor.shape(0); ++i) layers.push_back(tensor.selected(0, i));
  return layers;
}

}  // namespace nd::bindings
