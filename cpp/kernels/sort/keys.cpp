#include "kernels/sort/keys.h"

#include <algorithm>
#include <limits>

#include "core/item.h"

namespace nd::kernels {
namespace {

using Coding = KeyColumn::Coding;

template <class Bits>
using KeyFor = std::conditional_t<sizeof(Bits) == 8, std::int64_t, std::int32_t>;

template <class B>
struct IntegerCodec {
  using Bits = B;
  using Key = KeyFor<Bits>;
  using Wrapping = std::make_unsigned_t<Key>;

  explicit IntegerCodec(const KeyColumn& column) : flip(static_cast<Bits>(column.flip)), bias(column.bias) {}
  Key encode(Bits bits) const { return static_cast<Key>(static_cast<Wrapping>(bits ^ flip) + bias); }
  Bits decode(Key key) const { return static_cast<Bits>((static_cast<Wrapping>(key) - bias) ^ flip); }
  static bool isNegativeZero(Bits /*bits*/) { return false; }

  Bits flip;
  Wrapping bias;
};

// Sign and magnitude become two's complement, which serves every float format.
template <class B>
struct FloatCodec {
  using Bits = B;
  using Key = KeyFor<Bits>;
  static constexpr Key kMagnitude = std::numeric_limits<Bits>::max();

  explicit FloatCodec(const KeyColumn& column)
      : flip(static_cast<Key>(column.flip)),
        largest(static_cast<Key>(column.largest)),
        nan(static_cast<Key>(column.nan)) {}
  static Key signOf(Key value) { return value >> std::numeric_limits<Key>::digits; }
  static Key negatedIf(Key mask, Key value) { return (value ^ mask) - mask; }

  Key encode(Bits bits) const {
    const Key magnitude = bits & kMagnitude;
    return magnitude > largest ? nan : negatedIf(signOf(bits ^ flip), magnitude);
  }
  Bits decode(Key key) const {
    const Key value = key == nan ? nan : negatedIf(flip, key);
    return static_cast<Bits>(negatedIf(signOf(value), value) | (value & ~kMagnitude));
  }
  static bool isNegativeZero(Bits bits) { return bits == ~kMagnitude; }

  Key flip;
  Key largest;
  Key nan;
};

template <template <class> class Codec>
void withSizedCodec(const KeyColumn& column, const auto& visitor) {
  if (column.size == 8) return visitor(Codec<std::int64_t>(column));
  if (column.size == 4) return visitor(Codec<std::int32_t>(column));
  if (column.size == 2) return visitor(Codec<std::int16_t>(column));
  visitor(Codec<std::int8_t>(column));
}

void withCodec(const KeyColumn& column, const auto& visitor) {
  if (column.coding == Coding::Integer) return withSizedCodec<IntegerCodec>(column, visitor);
  withSizedCodec<FloatCodec>(column, visitor);
}

// The bits of a float below its sign.
std::int64_t magnitudeAt(const char* item, Index size) {
  if (size == 8) return loadItem<std::int64_t>(item) & INT64_MAX;
  if (size == 4) return loadItem<std::int32_t>(item) & INT32_MAX;
  return size == 2 ? loadItem<std::int16_t>(item) & INT16_MAX : *item & INT8_MAX;
}

std::int64_t compoundKey(const KeyColumn& column, const char* item) {
  if (column.coding == Coding::NanParts) {
    const auto isNan = [&](const char* part) { return magnitudeAt(part, column.size) > column.largest; };
    return (isNan(item) ? 2 : 0) + (isNan(item + column.size) ? 1 : 0);
  }
  std::uint64_t key = 0;
  if (column.coding == Coding::Bytes) {
    for (Index i = 0; i < column.size; ++i) key = key << 8 | loadItem<std::uint8_t>(item + i);
  } else {
    for (Index i = 0; i < column.size; i += 4) key = key << 32 | loadItem<std::uint32_t>(item + i);
  }
  return static_cast<std::int64_t>(key) ^ column.flip;
}

KeyColumn scalarColumn(DType dtype, const char* items, Index stride, bool descending) {
  KeyColumn column = {items, stride, dtype.itemsize(), Coding::Integer, descending ? -1 : 0};
  const std::uint64_t signBit = std::uint64_t{1} << (column.size * 8 - 1);
  if (dtype.kind() == Kind::Unsigned) column.flip ^= static_cast<std::int64_t>(signBit);
  // NaT is the lowest integer, and wraps round to the highest.
  if (dtype.isTime() && !descending) column.bias = -1;
  if (dtype.isFloat()) {
    const auto allOnes = static_cast<std::int64_t>(signBit - 1);
    const std::int64_t lowestExponentBit = std::int64_t{1} << (dtype.info().digits - 1);
    column.coding = Coding::Float;
    column.largest = dtype.info().hasInfinity ? allOnes & -lowestExponentBit : allOnes - 1;
    column.nan = dtype.info().hasInfinity ? column.largest | lowestExponentBit / 2 : allOnes;
  }
  return column;
}

}  // namespace

void appendKeyColumns(KeyColumns& columns, DType dtype, const char* items, Index stride, bool descending) {
  if (hasSingleKey(dtype)) return columns.push_back(scalarColumn(dtype, items, stride, descending));
  if (dtype.isComplex()) {
    // NumPy's order: numbers, then those with an imaginary NaN, with a real NaN, and with both.
    columns.push_back(scalarColumn(dtype.real(), items, stride, descending));
    columns.back().coding = Coding::NanParts;
    appendKeyColumns(columns, dtype.real(), items, stride, descending);
    appendKeyColumns(columns, dtype.real(), items + dtype.real().itemsize(), stride, descending);
  } else if (dtype.isText()) {
    const Coding coding = dtype.type() == Type::Bytes ? Coding::Bytes : Coding::CodePoints;
    for (Index at = 0; at < dtype.itemsize(); at += 8) {
      const Index size = std::min<Index>(8, dtype.itemsize() - at);
      columns.push_back({items + at, stride, size, coding, descending ? INT64_MAX : INT64_MIN});
    }
  } else {
    for (const Field& field : dtype.fields()) appendKeyColumns(columns, field, items, stride, descending);
  }
}

void appendKeyColumns(KeyColumns& columns, const Field& field, const char* records, Index stride, bool descending) {
  const Index size = field.dtype.itemsize();
  for (Index at = 0; at < field.shape.product() * size; at += size)
    appendKeyColumns(columns, field.dtype, records + field.offset + at, stride, descending);
}

void readKeys(const KeyColumn& column, Index first, const std::int32_t* positions, Index count, std::int64_t* keys) {
  const Index stride = column.stride;
  const char* items = column.items + first * stride;
  if (column.coding > Coding::Float) {
    for (Index i = 0; i < count; ++i) keys[i] = compoundKey(column, items + positions[i] * stride);
    return;
  }
  withCodec(column, [=]<class Codec>(Codec codec) {
#pragma clang loop vectorize(disable)
    for (Index i = 0; i < count; ++i)
      keys[i] = codec.encode(loadItem<typename Codec::Bits>(items + positions[i] * stride));
  });
}

bool encodeKeys(const KeyColumn& column, Index first, Index count, void* keys) {
  const char* items = column.items + first * column.size;
  bool losesSign = false;
  withCodec(column, [=, &losesSign]<class Codec>(Codec codec) {
    typename Codec::Key found = 0;
    for (Index i = 0; i < count; ++i) {
      const auto bits = loadItem<typename Codec::Bits>(items + i * sizeof(typename Codec::Bits));
      static_cast<Codec::Key*>(keys)[i] = codec.encode(bits);
      found |= Codec::isNegativeZero(bits) ? -1 : 0;
    }
    losesSign = found != 0;
  });
  return losesSign;
}

void decodeKeys(const KeyColumn& column, const void* keys, Index count, char* items) {
  withCodec(column, [=]<class Codec>(Codec codec) {
  // `items` may be the same memory as `keys`. Without the pragma, the compiler would use a scalar loop in that case.
#pragma clang loop vectorize(assume_safety)
    for (Index i = 0; i < count; ++i)
      storeItem(items + i * sizeof(typename Codec::Bits), codec.decode(static_cast<const Codec::Key*>(keys)[i]));
  });
}

void restoreZeros(const KeyColumn& column, Index first, Index count, char* items) {
  const Index size = column.size;
  const char* source = column.items + first * size;
  for (char* item = items; item < items + count * size; item += size) {
    if (magnitudeAt(item, size) != 0) continue;
    while (magnitudeAt(source, size) != 0) source += size;
    item[size - 1] = source[size - 1];
    source += size;
  }
}

}  // namespace nd::kernels
