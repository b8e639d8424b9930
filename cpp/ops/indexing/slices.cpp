#include "ops/indexing/slices.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "runtime/error.h"

namespace nd {
namespace {

// Beyond any length, and small enough that sums of two do not overflow.
constexpr std::int64_t kFar = std::int64_t{1} << 58;

[[noreturn]] void failNoSlice(std::string_view text) {
  if (text.find(',') != std::string_view::npos) {
    fail(ErrorKind::Index, "'{}' is more than one index: give each as an argument, as in get(0, '1:')", text);
  }
  fail(ErrorKind::Index, "'{}' is not a slice such as '1:5' or '::-1', nor '...'", text);
}

std::optional<std::int64_t> parseBound(std::string_view bound, std::string_view whole) {
  while (bound.starts_with(' ')) bound.remove_prefix(1);
  while (bound.ends_with(' ')) bound.remove_suffix(1);
  if (bound.empty()) return std::nullopt;
  const bool negative = bound.starts_with('-');
  if (negative || bound.starts_with('+')) bound.remove_prefix(1);
  if (bound.empty() || bound.find_first_not_of("0123456789") != std::string_view::npos) failNoSlice(whole);
  std::int64_t magnitude = 0;
  for (const char digit : bound) magnitude = std::min(kFar, magnitude * 10 + (digit - '0'));
  return negative ? -magnitude : magnitude;
}

}  // namespace

SliceRange resolveSlice(std::string_view text, std::int64_t length) {
  const auto colons = std::ranges::count(text, ':');
  if (colons < 1 || colons > 2) failNoSlice(text);
  std::array<std::optional<std::int64_t>, 3> bounds;
  std::string_view rest = text;
  for (int i = 0; i <= colons; ++i) {
    const std::size_t end = std::min(rest.find(':'), rest.size());
    bounds[i] = parseBound(rest.substr(0, end), text);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  const std::int64_t step = bounds[2].value_or(1);
  if (step == 0) fail(ErrorKind::Value, "the step of slice '{}' must not be zero", text);
  const std::int64_t lowest = step > 0 ? 0 : -1;
  const auto place = [&](std::int64_t bound) {
    return std::clamp(bound < 0 ? bound + length : bound, lowest, lowest + length);
  };
  const std::int64_t start = place(bounds[0].value_or(step > 0 ? -kFar : kFar));
  const std::int64_t distance = (place(bounds[1].value_or(step > 0 ? kFar : -kFar)) - start) * (step > 0 ? 1 : -1);
  const std::int64_t count = distance > 0 ? (distance - 1) / std::abs(step) + 1 : 0;
  return {count > 0 ? start : 0, count, count > 1 ? step : 1};
}

std::int64_t resolvePosition(double index, std::int64_t length, int axis) {
  if (index != std::trunc(index)) fail(ErrorKind::Index, "index {} is not a whole number", index);
  if (index < -static_cast<double>(length) || index >= static_cast<double>(length)) {
    fail(ErrorKind::Index, "index {} is out of bounds for axis {} with size {}", index, axis, length);
  }
  return static_cast<std::int64_t>(index) + (index < 0 ? length : 0);
}

}  // namespace nd
