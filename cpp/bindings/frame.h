// Arguments and results cross the boundary as tagged values in one array of doubles, which JavaScript reads and writes
// in place. That keeps every Embind call to integer arguments. js/runtime/frame.ts is the other side.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/tensor.h"

namespace nd::bindings {

// Each tag is followed by:
enum class Tag : std::uint8_t {
  None,     // nothing
  Bool,     // 0 or 1
  Number,   // the number
  BigInt,   // the nearest double, then the value shifted right by 32 bits, then its low 32 bits
  Complex,  // the real and imaginary parts
  String,   // the number of code points, then each
  List,     // the number of values, then each
  Tensor,   // its storage's address, (in a result: its size if it is new, else -1), dtype id, flags, offset,
            // the number of axes, the shape, the strides
  Failure,  // the name of the error's class and its message, as two Strings
  Float,    // a number that counts as a Python float even if it is whole
};

inline constexpr int kReadOnlyFlag = 1;
inline constexpr int kLiteralFlag = 2;
inline constexpr int kTemporaryFlag = 4;

// Makes room for this many words, keeping those there are, and returns where they start.
double* reserveFrame(std::size_t words);

class Reader {
 public:
  Reader(const double* words, std::string_view signature) : next_(words), signature_(signature) {}

  // A Float shows as a Number, since it serves wherever one does.
  Tag peek() const { return isFloat() ? Tag::Number : static_cast<Tag>(static_cast<int>(*next_)); }
  bool isFloat() const { return *next_ == static_cast<double>(Tag::Float); }
  double word() { return *next_++; }
  int integer() { return static_cast<int>(*next_++); }
  void skip() { ++next_; }
  void startParameter() { ++parameter_; }

  // A TypeError that names the parameter being read and what was passed for it.
  [[noreturn]] void failExpecting(const char* expected) const;
  std::string_view parameterName() const;
  // Formatting a reader in an error message gives the name of the parameter that it is reading.
  friend std::string toString(const Reader& reader) { return std::string(reader.parameterName()); }

 private:
  const double* next_;
  std::string_view signature_;
  int parameter_ = -1;
};

class Writer {
 public:
  explicit Writer(std::size_t start) : position_(start) {}

  // Writes a tag, and returns room for the words after it.
  double* open(Tag tag, std::size_t words);

 private:
  std::size_t position_;
};

}  // namespace nd::bindings
