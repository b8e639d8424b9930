// How each C++ parameter type is read from the frame.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bindings/frame.h"
#include "core/tensor.h"
#include "ops/common/any_integer.h"
#include "ops/common/scalars.h"

namespace nd::bindings {

// Each has:
//   kListDepth    how many levels of a JavaScript array stay lists; deeper ones become a tensor
//   accepts(tag)  whether to choose this type in a variant
//   read(reader)
template <class T>
struct Argument;

inline constexpr int kNeverTensor = 9;

template <int kDepth, Tag... kTags>
struct Accepting {
  static constexpr int kListDepth = kDepth;
  static bool accepts(Tag tag) { return ((tag == kTags) || ...); }
};

template <>
struct Argument<std::monostate> : Accepting<kNeverTensor, Tag::None> {
  static std::monostate read(Reader& reader);
};

template <>
struct Argument<bool> : Accepting<kNeverTensor, Tag::Bool> {
  static bool read(Reader& reader);
};

// The numbers also take a tensor of one element, so that the result of a reduction can be passed on.
template <>
struct Argument<double> : Accepting<kNeverTensor, Tag::Number, Tag::BigInt> {
  static double read(Reader& reader);
};

template <>
struct Argument<std::int64_t> : Accepting<kNeverTensor, Tag::Number, Tag::BigInt> {
  static std::int64_t read(Reader& reader);
};

template <>
struct Argument<AnyInteger> : Accepting<kNeverTensor, Tag::Number, Tag::BigInt> {
  static AnyInteger read(Reader& reader);
};

template <>
struct Argument<int> : Accepting<kNeverTensor, Tag::Number, Tag::BigInt> {
  static int read(Reader& reader);
};

template <>
struct Argument<std::string> : Accepting<kNeverTensor, Tag::String> {
  static std::string read(Reader& reader);
};

// A name, or a tensor that has the dtype.
template <>
struct Argument<DType> : Accepting<kNeverTensor, Tag::String> {
  static DType read(Reader& reader);
};

template <>
struct Argument<Casting> : Accepting<kNeverTensor, Tag::String> {
  static Casting read(Reader& reader) { return castingNamed(Argument<std::string>::read(reader)); }
};

template <>
struct Argument<Shape> : Accepting<kNeverTensor, Tag::Number, Tag::List> {
  static Shape read(Reader& reader);
};

// Numbers, bigints and complex numbers become weak scalars.
template <>
struct Argument<Tensor> : Accepting<0, Tag::Bool, Tag::Number, Tag::BigInt, Tag::Complex, Tag::String, Tag::Tensor> {
  static Tensor read(Reader& reader);
};

template <class T>
struct Argument<std::optional<T>> {
  static constexpr int kListDepth = Argument<T>::kListDepth;
  static bool accepts(Tag tag) { return tag == Tag::None || Argument<T>::accepts(tag); }
  [[gnu::noinline]] static std::optional<T> read(Reader& reader) {
    if (reader.peek() != Tag::None) return Argument<T>::read(reader);
    reader.skip();
    return std::nullopt;
  }
};

// The first alternative that accepts the value, or else the last.
template <class... T>
struct Argument<std::variant<T...>> {
  static constexpr int kListDepth = std::min({Argument<T>::kListDepth...});
  static bool accepts(Tag tag) { return (Argument<T>::accepts(tag) || ...); }
  template <std::size_t kIndex = 0>
  static std::variant<T...> read(Reader& reader) {
    using Alternative = Argument<std::variant_alternative_t<kIndex, std::variant<T...>>>;
    if constexpr (kIndex + 1 < sizeof...(T)) {
      if (!Alternative::accepts(reader.peek())) return read<kIndex + 1>(reader);
    }
    return std::variant<T...>(std::in_place_index<kIndex>, Alternative::read(reader));
  }
};

// The sub-tensors along the first axis, as iterating gives them in Python.
std::vector<Tensor> readLayers(Reader& reader);

// A single value counts as a list of one, and a tensor as the list of its layers.
template <class T>
struct Argument<std::vector<T>> : Accepting<std::min(Argument<T>::kListDepth + 1, kNeverTensor), Tag::List> {
  [[gnu::noinline]] static std::vector<T> read(Reader& reader) {
    if constexpr (std::is_same_v<T, Tensor>) {
      if (reader.peek() != Tag::List) return readLayers(reader);
    }
    std::vector<T> values;
    if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
      if (reader.peek() == Tag::Tensor) {
        for (const Tensor& layer : readLayers(reader)) values.push_back(numberOf(layer, reader));
        return values;
      }
    }
    int count = 1;
    if (reader.peek() == Tag::List) {
      reader.skip();
      count = reader.integer();
    }
    values.reserve(count);
    for (; count > 0; --count) values.push_back(Argument<T>::read(reader));
    return values;
  }

 private:
  static T numberOf(const Tensor& scalar, const Reader& reader) {
    if constexpr (std::is_same_v<T, double>)
      return toDouble(scalar, reader);
    else if constexpr (std::is_same_v<T, int>)
      return toInt(toInteger(scalar, reader), reader);
    else
      return toInteger(scalar, reader);
  }
};

}  // namespace nd::bindings
