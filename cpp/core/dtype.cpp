#include "core/dtype.h"

#include <charconv>
#include <map>
#include <memory>

#include "core/time_unit.h"
#include "runtime/error.h"
#include "runtime/storage.h"

namespace nd {
namespace {

struct NonnumericDType {
  std::string name;
  std::string unit;
  std::vector<Field> fields;
  DTypeInfo info;
};

struct Registry {
  std::vector<std::unique_ptr<NonnumericDType>> inOrder;
  std::map<std::string, const DTypeInfo*> byLayout;
};

// The registry needs no lock, since the thread pool's tasks never make dtypes.
Registry& registry() {
  static Registry instance;
  return instance;
}

std::optional<std::int64_t> parseCount(std::string_view digits) {
  std::int64_t count = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, problem] = std::from_chars(digits.data(), end, count);
  if (problem != std::errc() || stop != end || count < 0) return std::nullopt;
  return count;
}

std::string_view timeName(Type type) { return type == Type::DateTime ? "datetime64" : "timedelta64"; }

}  // namespace

DType DType::intern(Type type, const std::string& name, Index itemsize, std::string_view unit,
                    std::vector<Field> fields) {
  std::string layout = format("{} {}", name, itemsize);
  for (const Field& field : fields) {
    layout += format(" {}:{} {} {} {}", field.name.size(), field.name, field.dtype.id(), field.shape, field.offset);
  }
  Registry& known = registry();
  if (const auto found = known.byLayout.find(layout); found != known.byLayout.end()) return DType(found->second);

  const int number = static_cast<int>(known.inOrder.size());
  NonnumericDType& entry = *known.inOrder.emplace_back(std::make_unique<NonnumericDType>());
  entry.name = name;
  entry.unit = unit;
  entry.fields = std::move(fields);
  entry.info = {.name = entry.name,
                .type = type,
                .kind = Kind::Nonnumeric,
                .itemsize = itemsize,
                .unit = entry.unit,
                .fields = &entry.fields,
                .nonnumericNumber = number};
  known.byLayout.emplace(std::move(layout), &entry.info);
  return DType(&entry.info);
}

DType DType::text(Type type, std::int64_t length) {
  const Index characterSize = type == Type::Unicode ? 4 : 1;
  const Index itemsize = checkedCount({checkedLength(length)}, characterSize) * characterSize;
  return intern(type, format("{}{}", type == Type::Unicode ? "U" : "S", length), itemsize, {}, {});
}

DType DType::time(Type type, std::string_view unit) {
  const std::optional<TimeUnit> known = TimeUnit::named(unit);
  if (!known) fail(ErrorKind::Type, "'{}' is not a unit of {}", unit, timeName(type));
  return intern(type, format(unit.empty() ? "{}" : "{}[{}]", timeName(type), known->name()), 8, known->name(), {});
}

DType DType::record(std::vector<Field> fields, Index itemsize) {
  return intern(Type::Record, "record", itemsize, {}, std::move(fields));
}

DType DType::named(std::string_view name) {
  for (const DTypeInfo& info : kNumericDTypes) {
    if (info.name == name) return info.type;
  }
  if (name.starts_with('U') || name.starts_with('S')) {
    if (const auto length = parseCount(name.substr(1)))
      return text(name[0] == 'U' ? Type::Unicode : Type::Bytes, *length);
  }
  for (const Type type : {Type::DateTime, Type::TimeDelta}) {
    if (!name.starts_with(timeName(type))) continue;
    const std::string_view rest = name.substr(timeName(type).size());
    if (rest.empty()) return time(type, rest);
    if (rest.size() > 2 && rest.front() == '[' && rest.back() == ']')
      return time(type, rest.substr(1, rest.size() - 2));
  }
  if (name == "record") fail(ErrorKind::Type, "'record' does not say which fields it has: pass a tensor that has them");
  fail(ErrorKind::Type, "unknown dtype '{}'", name);
}

DType DType::nonnumericWithId(int id) { return DType(&registry().inOrder.at(id - kNumericTypes)->info); }

std::span<const Field> DType::fields() const {
  if (info_->fields == nullptr) return {};
  return *info_->fields;
}

void requireNumeric(DType dtype) {
  if (!dtype.isNumeric()) fail(ErrorKind::Type, "dtype {} is not numeric", dtype);
}

}  // namespace nd
