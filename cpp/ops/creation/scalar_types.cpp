#include "ops/creation/scalar_types.h"

#include <cmath>

#include "ops/common/literals.h"
#include "ops/elementwise/complex_parts.h"

namespace nd {
namespace {

// One bit for each Type.
using TypeSet = std::uint32_t;

constexpr TypeSet setOf(auto... types) { return ((TypeSet{1} << static_cast<int>(types)) | ...); }
constexpr TypeSet rangeOf(Type first, Type last) { return 2 * setOf(last) - setOf(first); }

// NumPy counts durations among the signed integers.
constexpr TypeSet kSignedTypes = setOf(Type::Int8, Type::Int16, Type::Int32, Type::Int64, Type::TimeDelta);
constexpr TypeSet kUnsignedTypes = setOf(Type::UInt8, Type::UInt16, Type::UInt32, Type::UInt64);
constexpr TypeSet kInexactTypes = rangeOf(Type::Float8E4M3, Type::Complex128);

constexpr std::pair<std::string_view, TypeSet> kAbstractTypes[] = {
    {"generic", rangeOf(Type::Bool, Type::Record)},
    {"number", kSignedTypes | kUnsignedTypes | kInexactTypes},
    {"integer", kSignedTypes | kUnsignedTypes},
    {"signedinteger", kSignedTypes},
    {"unsignedinteger", kUnsignedTypes},
    {"inexact", kInexactTypes},
    {"floating", rangeOf(Type::Float8E4M3, Type::Float64)},
    {"complexfloating", rangeOf(Type::Complex32, Type::Complex128)},
    {"flexible", setOf(Type::Unicode, Type::Bytes, Type::Record)},
    {"character", setOf(Type::Unicode, Type::Bytes)},
    {"record", setOf(Type::Record)},
};

TypeSet typesNamed(const std::string& name) {
  for (const auto& [abstract, types] : kAbstractTypes) {
    if (name == abstract) return types;
  }
  return setOf(DType::named(name).type());
}

// NumPy's limits, which are a little below the largest float16 and float32.
constexpr double kHalfLimit = 65000;
constexpr double kSingleLimit = 3.4e38;

}  // namespace

bool issubdtype(const std::string& narrower, const std::string& wider) {
  return (typesNamed(narrower) & ~typesNamed(wider)) == 0;
}

DType minScalarType(const Tensor& a) {
  const DType dtype = a.dtype();
  if (a.ndim() > 0 || !dtype.isNumeric() || dtype == Type::Bool || dtype.isNarrow()) return dtype;
  const auto value = valueOf<double>(real(a));
  if (dtype.isComplex()) {
    const bool fits = std::abs(value) < kSingleLimit && std::abs(valueOf<double>(imag(a))) < kSingleLimit;
    return fits ? Type::Complex64 : dtype;
  }
  if (dtype.isFloat() && a.weak() != Weak::Integer) {
    if (!std::isfinite(value) || std::abs(value) < kHalfLimit) return Type::Float16;
    return std::abs(value) < kSingleLimit ? Type::Float32 : dtype;
  }
  if (value < 0) {
    requireFit(a, Type::Int64);
    return value >= INT8_MIN    ? Type::Int8
           : value >= INT16_MIN ? Type::Int16
           : value >= INT32_MIN ? Type::Int32
                                : Type::Int64;
  }
  requireFit(a, Type::UInt64);
  return value <= UINT8_MAX    ? Type::UInt8
         : value <= UINT16_MAX ? Type::UInt16
         : value <= UINT32_MAX ? Type::UInt32
                               : Type::UInt64;
}

}  // namespace nd
