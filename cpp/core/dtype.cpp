#include "core/dtype.h"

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
  std::vector<DType> times;  // Arithmetic asks for these at every call, and they are few.
};

// The registry needs no lock, since the thread pool's tasks never make dtypes.
Registry& registry() {
  static Registry instance;
  return instance;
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
  std::vector<DType>& times = registry().times;
  for (const DType dtype : times) {
    if (dtype.type() == type && dtype.unit() == unit) return dtype;
  }
  const std::optional<TimeUnit> known = TimeUnit::named(unit);
  if (!known) fail(ErrorKind::Type, "'{}' is not a unit of {}", unit, timeName(type));
  if (known->name() != unit) return time(type, known->name());
  return times.emplace_back(intern(type, format(unit.empty() ? "{}" : "{}[{}]", timeName(type), unit), 8, unit, {}));
}

DType DType::record(std::vector<Field> fields, Index itemsize) {
  return intern(Type::Record, "record", itemsize, {}, std::move(fields));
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
