#include "core/dtype_names.h"

#include <charconv>

#include "runtime/error.h"

namespace nd {
namespace {

// NumPy's other spellings on 64-bit Linux, each with its code.
constexpr std::string_view kAliases[][2] = {
    {"?", "b1"},    {"b", "i1"},      {"B", "u1"},     {"h", "i2"},      {"H", "u2"},        {"i", "i4"},
    {"I", "u4"},    {"l", "i8"},      {"L", "u8"},     {"q", "i8"},      {"Q", "u8"},        {"e", "f2"},
    {"f", "f4"},    {"d", "f8"},      {"F", "c8"},     {"D", "c16"},     {"c", "S1"},        {"S", "S0"},
    {"U", "U0"},    {"M", "M8"},      {"m", "m8"},     {"int", "i8"},    {"uint", "u8"},     {"intp", "i8"},
    {"half", "f2"}, {"single", "f4"}, {"float", "f8"}, {"double", "f8"}, {"complex", "c16"}, {"str", "U0"},
    {"bytes", "S0"}};

std::optional<std::int64_t> parseCount(std::string_view digits) {
  std::int64_t count = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, problem] = std::from_chars(digits.data(), end, count);
  if (problem != std::errc() || stop != end || count < 0) return std::nullopt;
  return count;
}

std::optional<DType> findTime(std::string_view name) {
  const std::string_view head = name.substr(0, name.find('['));
  const bool isDate = head == "datetime64" || head == "M8";
  if (!isDate && head != "timedelta64" && head != "m8") return std::nullopt;
  const std::string_view rest = name.substr(head.size());
  if (!rest.empty() && (rest.size() <= 2 || rest.back() != ']')) return std::nullopt;
  return DType::time(isDate ? Type::DateTime : Type::TimeDelta, rest.empty() ? rest : rest.substr(1, rest.size() - 2));
}

}  // namespace

char letterOf(Kind kind) { return "buifc"[static_cast<int>(kind)]; }

std::optional<DType> findDType(std::string_view name) {
  for (const DTypeInfo& info : kNumericDTypes) {
    if (info.name == name) return info.type;
  }
  for (const auto& [alias, code] : kAliases) {
    if (name == alias) name = code;
  }
  if (const std::optional<std::int64_t> count = name.empty() ? std::nullopt : parseCount(name.substr(1))) {
    if (name[0] == 'U' || name[0] == 'S') return DType::text(name[0] == 'U' ? Type::Unicode : Type::Bytes, *count);
    for (const DTypeInfo& info : kNumericDTypes) {
      if (name[0] == letterOf(info.kind) && count == info.itemsize && isNumpys(info.type)) return info.type;
    }
  }
  return findTime(name);
}

DType DType::named(std::string_view name) {
  const bool hasOrder = !name.empty() && std::string_view("<>=|").find(name[0]) != std::string_view::npos;
  const std::optional<DType> dtype = findDType(name.substr(hasOrder ? 1 : 0));
  if (name == "record") fail(ErrorKind::Type, "'record' does not say which fields it has: pass a tensor that has them");
  if (!dtype) fail(ErrorKind::Type, "unknown dtype '{}'", name);
  if (name[0] == '>' && dtype->itemsize() != 1 && dtype->type() != Type::Bytes) {
    fail(ErrorKind::Type, "'{}' is big-endian, and every tensor is little-endian. frombuffer reads such bytes", name);
  }
  return *dtype;
}

}  // namespace nd
