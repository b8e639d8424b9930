#include "kernels/hash.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/item.h"
#include "kernels/elementwise/cast.h"

namespace nd::kernels {
namespace {

std::uint64_t valueOf(double item) {
  return std::isnan(item) ? 0x7FF8000000000000 : std::bit_cast<std::uint64_t>(item);
}
std::uint64_t valueOf(float item) {
  return std::isnan(item) ? 0x7FC00000 : std::int64_t{std::bit_cast<std::int32_t>(item)};
}

template <class T>
void floatValues(const char* items, Index count, std::uint64_t* values) {
  for (Index i = 0; i < count; ++i) values[i] = valueOf(loadItem<T>(items + i * sizeof(T)));
}

void narrowFloatValues(DType dtype, const char* items, Index count, std::uint64_t* values) {
  constexpr Index kChunk = 512;
  char widened[kChunk * sizeof(float)];
  for (Index done = 0; done < count; done += kChunk) {
    const Index length = std::min(kChunk, count - done);
    castItems(dtype, Type::Float32, items + done * dtype.itemsize(), widened, length);
    floatValues<float>(widened, length, values + done);
  }
}

// The real numbers that an item of any dtype but a record is made of.
DType componentOf(DType dtype) {
  if (dtype.isTime()) return Type::Int64;
  if (dtype.isText()) return dtype.type() == Type::Unicode ? Type::UInt32 : Type::UInt8;
  return dtype.real();
}

}  // namespace

Index hashValuesPerItem(DType dtype) {
  if (dtype.type() != Type::Record) return dtype.itemsize() / componentOf(dtype).itemsize();
  Index values = 0;
  for (const Field& field : dtype.fields()) values += field.shape.product() * hashValuesPerItem(field.dtype);
  return values;
}

void toHashValues(DType dtype, const char* items, Index count, std::uint64_t* values) {
  if (dtype.itemsize() == 0) return;
  if (dtype.type() == Type::Record) {
    for (Index i = 0; i < count; ++i) {
      for (const Field& field : dtype.fields()) {
        toHashValues(field.dtype, items + i * dtype.itemsize() + field.offset, field.shape.product(), values);
        values += field.shape.product() * hashValuesPerItem(field.dtype);
      }
    }
    return;
  }
  const DType component = componentOf(dtype);
  count *= hashValuesPerItem(dtype);
  if (component == Type::Float64) return floatValues<double>(items, count, values);
  if (component == Type::Float32) return floatValues<float>(items, count, values);
  if (component.isFloat()) return narrowFloatValues(component, items, count, values);
  castItems(component, Type::Int64, items, reinterpret_cast<char*>(values), count);
}

Index hashBlocks(const std::uint64_t* values, Index count, std::uint64_t* hashes) {
  Index blocks = 0;
  for (Index start = 0; start < count; start += kHashBlock) {
    std::uint64_t hash = 1;
    for (Index i = start; i < std::min(count, start + kHashBlock); ++i) hash = 31 * hash + values[i];
    hashes[blocks++] = hash;
  }
  return blocks;
}

}  // namespace nd::kernels
