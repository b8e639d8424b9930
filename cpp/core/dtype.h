#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/shape.h"

namespace nd {

// The numeric types stand in the order in which promotion tries them.
enum class Type : std::uint8_t {
  Bool,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float8E4M3,
  Float8E5M2,
  Float16,
  BFloat16,
  Float32,
  Float64,
  Complex32,
  Complex64,
  Complex128,
  Unicode,
  Bytes,
  DateTime,
  TimeDelta,
  Record,
};
inline constexpr int kNumericTypes = static_cast<int>(Type::Complex128) + 1;

// In the order of NumPy's 'same_kind' casting.
enum class Kind : std::uint8_t { Bool, Unsigned, Signed, Float, Complex, Nonnumeric };

struct Field;

struct DTypeInfo {
  std::string_view name;
  Type type;
  Kind kind;
  Index itemsize;
  int digits = 0;              // Binary digits of precision, without the sign.
  int exponentBits = 0;        // Floats and complex types.
  bool hasInfinity = false;    // Without it, the top exponent holds numbers too.
  std::string_view unit = {};  // Datetimes and timedeltas: "ns", "25s", or empty for NumPy's generic unit.
  const std::vector<Field>* fields = nullptr;
  int nonnumericNumber = 0;  // Counts the non-numeric dtypes, in the order in which they were made.

  // Identifies the dtype to JavaScript. A numeric one's is its Type.
  constexpr int id() const {
    return kind == Kind::Nonnumeric ? kNumericTypes + nonnumericNumber : static_cast<int>(type);
  }
};

inline constexpr std::array<DTypeInfo, kNumericTypes> kNumericDTypes = {{
    {"bool", Type::Bool, Kind::Bool, 1, 1},
    {"int8", Type::Int8, Kind::Signed, 1, 7},
    {"uint8", Type::UInt8, Kind::Unsigned, 1, 8},
    {"int16", Type::Int16, Kind::Signed, 2, 15},
    {"uint16", Type::UInt16, Kind::Unsigned, 2, 16},
    {"int32", Type::Int32, Kind::Signed, 4, 31},
    {"uint32", Type::UInt32, Kind::Unsigned, 4, 32},
    {"int64", Type::Int64, Kind::Signed, 8, 63},
    {"uint64", Type::UInt64, Kind::Unsigned, 8, 64},
    {"float8_e4m3fn", Type::Float8E4M3, Kind::Float, 1, 4, 4, false},
    {"float8_e5m2", Type::Float8E5M2, Kind::Float, 1, 3, 5, true},
    {"float16", Type::Float16, Kind::Float, 2, 11, 5, true},
    {"bfloat16", Type::BFloat16, Kind::Float, 2, 8, 8, true},
    {"float32", Type::Float32, Kind::Float, 4, 24, 8, true},
    {"float64", Type::Float64, Kind::Float, 8, 53, 11, true},
    {"complex32", Type::Complex32, Kind::Complex, 4, 11, 5, true},
    {"complex64", Type::Complex64, Kind::Complex, 8, 24, 8, true},
    {"complex128", Type::Complex128, Kind::Complex, 16, 53, 11, true},
}};

// A handle to a dtype's description. Each distinct description exists once and for good, so handles compare by address.
class DType {
 public:
  // For the numeric types; the others have factories.
  constexpr DType(Type type) : info_(&kNumericDTypes[static_cast<int>(type)]) {}
  // Type::Unicode or Type::Bytes, of `length` characters.
  static DType text(Type type, std::int64_t length);
  // Type::DateTime or Type::TimeDelta.
  static DType time(Type type, std::string_view unit);
  // The fields must lie inside the item.
  static DType record(std::vector<Field> fields, Index itemsize);
  // The dtype called "float32", "U10" or "datetime64[ns]", or a TypeError.
  static DType named(std::string_view name);
  static DType withId(int id) { return id < kNumericTypes ? DType(static_cast<Type>(id)) : nonnumericWithId(id); }

  constexpr const DTypeInfo& info() const { return *info_; }
  constexpr std::string_view name() const { return info_->name; }
  constexpr Type type() const { return info_->type; }
  constexpr Kind kind() const { return info_->kind; }
  constexpr Index itemsize() const { return info_->itemsize; }
  constexpr int id() const { return info_->id(); }
  std::string_view unit() const { return info_->unit; }
  std::span<const Field> fields() const;

  constexpr bool isNumeric() const { return kind() != Kind::Nonnumeric; }
  constexpr bool isInteger() const { return kind() == Kind::Signed || kind() == Kind::Unsigned; }
  constexpr bool isBoolOrInteger() const { return kind() == Kind::Bool || isInteger(); }
  constexpr bool isFloat() const { return kind() == Kind::Float; }
  // Bools count too.
  constexpr bool isReal() const { return isBoolOrInteger() || isFloat(); }
  constexpr bool isComplex() const { return kind() == Kind::Complex; }
  constexpr bool isInexact() const { return isFloat() || isComplex(); }
  constexpr bool isText() const { return type() == Type::Unicode || type() == Type::Bytes; }
  constexpr bool isTime() const { return type() == Type::DateTime || type() == Type::TimeDelta; }
  // Floats, and complex types with parts, of fewer than 32 bits.
  constexpr bool isNarrow() const { return isInexact() && info_->digits < 24; }

  // The dtype of a complex number's parts; any other dtype itself.
  constexpr DType real() const {
    if (!isComplex()) return *this;
    return type() == Type::Complex32 ? Type::Float16 : type() == Type::Complex64 ? Type::Float32 : Type::Float64;
  }
  // The dtype that arithmetic on this one is done in: narrow types widen to 32 bits.
  constexpr DType widened() const {
    if (!isNarrow()) return *this;
    return isComplex() ? Type::Complex64 : Type::Float32;
  }

  constexpr bool operator==(const DType&) const = default;

 private:
  explicit DType(const DTypeInfo* info) : info_(info) {}
  static DType nonnumericWithId(int id);
  static DType intern(Type type, const std::string& name, Index itemsize, std::string_view unit,
                      std::vector<Field> fields);

  const DTypeInfo* info_;
};

struct Field {
  std::string name;
  DType dtype;
  Shape shape;  // Of a subarray; empty for a single item.
  Index offset;
};

inline std::string toString(DType dtype) { return std::string(dtype.name()); }

// A TypeError for a non-numeric dtype.
void requireNumeric(DType dtype);

}  // namespace nd
