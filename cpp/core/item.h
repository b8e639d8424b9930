#pragma once

#include <algorithm>
#include <complex>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "core/dtype.h"

namespace nd {

// A record's fields need not be aligned, so single items are always read and written through these.
template <class T>
T loadItem(const char* address) {
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
}

template <class T>
void storeItem(char* address, T value) {
  std::memcpy(address, &value, sizeof(T));
}

// A float of fewer than 32 bits, which C++ has no type for.
template <Type kFormat>
struct NarrowFloat {
  using Bits = std::conditional_t<DType(kFormat).itemsize() == 1, std::uint8_t, std::uint16_t>;
  static constexpr Type kType = kFormat;
  Bits bits;
};

template <class T>
inline constexpr bool kIsComplex = false;
template <class T>
inline constexpr bool kIsComplex<std::complex<T>> = true;

// The dtype whose items are the C++ type T.
template <class T>
inline constexpr Type kTypeOf = [] {
  if constexpr (std::is_same_v<T, bool>) {
    return Type::Bool;
  } else if constexpr (std::is_integral_v<T>) {
    const auto matches = [](const DTypeInfo& info) {
      return info.kind == (std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned) && info.itemsize == sizeof(T);
    };
    return std::ranges::find_if(kNumericDTypes, matches)->type;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? Type::Float32 : Type::Float64;
  } else if constexpr (kIsComplex<T>) {
    return sizeof(T) == 8 ? Type::Complex64 : Type::Complex128;
  } else {
    return T::kType;
  }
}();

// Lists of item types, for instantiating a kernel once for each.
template <class... T>
struct TypeList {
  template <class... U>
  constexpr TypeList<T..., U...> operator+(TypeList<U...> /*others*/) const {
    return {};
  }
};

inline constexpr TypeList<bool> kBools;
inline constexpr TypeList<std::int8_t, std::int16_t, std::int32_t, std::int64_t> kSigned;
inline constexpr TypeList<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t> kUnsigned;
inline constexpr TypeList<float, double> kFloats;
inline constexpr TypeList<std::complex<float>, std::complex<double>> kComplexes;
inline constexpr TypeList<NarrowFloat<Type::Float8E4M3>, NarrowFloat<Type::Float8E5M2>, NarrowFloat<Type::Float16>,
                          NarrowFloat<Type::BFloat16>>
    kNarrowFloats;
inline constexpr auto kIntegers = kSigned + kUnsigned;
inline constexpr auto kReals = kIntegers + kFloats;
inline constexpr auto kInexact = kFloats + kComplexes;
inline constexpr auto kNumbers = kReals + kComplexes;

// Calls `visitor.template operator()<T>()` for the T in the list that is the dtype's item. False if there is none.
template <class... T, class Visitor>
bool visitType(TypeList<T...> /*types*/, DType dtype, const Visitor& visitor) {
  return ((dtype.type() == kTypeOf<T> && (visitor.template operator()<T>(), true)) || ...);
}

}  // namespace nd
