#pragma once

#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/index.h"

namespace nd {

inline constexpr int kMaxAxes = 32;

// One number per axis, held inline so that making a view allocates nothing. A 33rd axis is a ValueError.
class Shape {
 public:
  Shape() {}  // NOLINT(modernize-use-equals-default): a defaulted one would let `Shape{}` zero all 32 slots.
  Shape(std::initializer_list<Index> values) : Shape(values.begin(), values.end()) {}
  Shape(const Index* first, const Index* last);
  Shape(const Shape& other) noexcept { *this = other; }
  Shape& operator=(const Shape& other) noexcept;
  ~Shape() = default;
  static Shape filled(int count, Index value);

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Index& operator[](int axis) { return values_[axis]; }
  Index operator[](int axis) const { return values_[axis]; }
  Index back() const { return values_[size_ - 1]; }
  Index* begin() { return values_; }
  Index* end() { return values_ + size_; }
  const Index* begin() const { return values_; }
  const Index* end() const { return values_ + size_; }

  void append(Index value) {
    if (size_ == kMaxAxes) failTooManyAxes();
    values_[size_++] = value;
  }
  void append(const Shape& values);
  void insert(int axis, Index value);
  void erase(int axis);
  Shape slice(int first, int last) const { return {values_ + first, values_ + last}; }

  // The number of elements. It cannot overflow for the shape of a tensor; see checkedCount for any other.
  Index product() const {
    std::size_t count = 1;
    for (const Index length : *this) count *= length;
    return static_cast<Index>(count);
  }

  bool operator==(const Shape& other) const;

 private:
  [[noreturn]] static void failTooManyAxes();

  int size_ = 0;
  Index values_[kMaxAxes];
};

using Strides = Shape;          // In bytes.
using Axes = std::vector<int>;  // As the user gave them: they may be negative, repeated or out of range.
using AxisSet = std::bitset<kMaxAxes>;

// As Python prints a tuple: "(2, 3)", "(5,)".
std::string toString(const Shape& shape);

// A length computed in 64 bits as an Index: a ValueError if it is negative and a MemoryError if it is too large.
Index checkedLength(std::int64_t length);
// The number of elements. A ValueError for a negative length, and a MemoryError if `itemsize` bytes each is too much.
Index checkedCount(const Shape& shape, Index itemsize);

Strides contiguousStrides(const Shape& shape, Index itemsize);
// A ValueError if the shapes do not broadcast.
Shape broadcastShapes(const Shape& a, const Shape& b);

// Counts a negative axis from the end. An AxisError if it is out of range.
int normalizeAxis(int axis, int ndim);
// The same for each axis, and a ValueError if one is repeated.
Axes normalizeAxes(std::span<const int> axes, int ndim);
// The given axes as a set; all of them if there is no list.
AxisSet selectAxes(const std::optional<Axes>& axes, int ndim);

}  // namespace nd
