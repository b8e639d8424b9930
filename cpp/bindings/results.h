// How each C++ result type is written to the frame.
#pragma once

#include <optional>
#include <ranges>
#include <string_view>
#include <tuple>
#include <variant>

#include "bindings/frame.h"

namespace nd::bindings {

void writeTensor(Writer& writer, const Tensor& tensor);
void writeString(Writer& writer, std::string_view text);
void writeBigInt(Writer& writer, std::uint64_t bits, bool isSigned);

// 64-bit integers become bigints and other numbers numbers; ranges, pairs and tuples become arrays.
template <class T>
void write(Writer& writer, const T& value) {
  if constexpr (std::is_same_v<T, Tensor>) {
    writeTensor(writer, value);
  } else if constexpr (std::is_same_v<T, DType>) {
    writeString(writer, value.name());
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    writeString(writer, value);
  } else if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
    writeBigInt(writer, value, std::is_signed_v<T>);
  } else if constexpr (std::is_arithmetic_v<T>) {
    *writer.open(std::is_same_v<T, bool> ? Tag::Bool : Tag::Number, 1) = static_cast<double>(value);
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    writer.open(Tag::None, 0);
  } else if constexpr (requires { value.has_value(); }) {
    value ? write(writer, *value) : write(writer, std::monostate());
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    std::visit([&](const auto& held) { write(writer, held); }, value);
  } else if constexpr (std::ranges::range<T>) {
    *writer.open(Tag::List, 1) = static_cast<double>(std::ranges::size(value));
    for (const auto& element : value) write(writer, element);
  } else {
    *writer.open(Tag::List, 1) = std::tuple_size_v<T>;
    std::apply([&](const auto&... elements) { (write(writer, elements), ...); }, value);
  }
}

}  // namespace nd::bindings
