#include "core/nonnumeric_promotion.h"

#include <algorithm>

#include "core/time_unit.h"

namespace nd {
namespace {

std::optional<DType> commonRecord(DType a, DType b) {
  std::vector<Field> fields(a.fields().begin(), a.fields().end());
  Index size = 0;
  for (Field& field : fields) {
    const DType theirs = findField(b, field.name)->dtype;
    const std::optional<DType> common = field.dtype.isNumeric() && theirs.isNumeric()
                                            ? promoteTypes(field.dtype, theirs)
                                            : commonNonnumericType(field.dtype, theirs);
    if (!common) return std::nullopt;
    field.dtype = *common;
    field.offset = size;
    size = checkedLength(size + std::int64_t{field.shape.product()} * common->itemsize());
  }
  return DType::record(std::move(fields), size);
}

bool canCastTime(DType from, DType to, Casting casting) {
  const TimeUnit source = TimeUnit::of(from);
  const TimeUnit target = TimeUnit::of(to);
  if (source.base == TimeUnit::Generic || casting == Casting::Unsafe) return true;
  if (target.base == TimeUnit::Generic || !commonUnit(from.type(), source, target)) return false;
  return casting == Casting::SameKind || commonNonnumericType(from, to) == to ||
         (source.isCalendar() && !target.isCalendar());
}

}  // namespace

const Field* findField(DType record, std::string_view name) {
  const auto found = std::ranges::find(record.fields(), name, &Field::name);
  return found == record.fields().end() ? nullptr : &*found;
}

bool haveSameFields(DType a, DType b) {
  const auto isInB = [b](const Field& field) {
    const Field* other = findField(b, field.name);
    return other != nullptr && other->shape == field.shape;
  };
  return a.type() == Type::Record && b.type() == Type::Record && a.fields().size() == b.fields().size() &&
         std::ranges::all_of(a.fields(), isInB);
}

std::optional<DType> commonNonnumericType(DType a, DType b) {
  if (a == b) return a;
  if (a.isText() && b.isText()) {
    return DType::text(a.type() == b.type() ? a.type() : Type::Unicode, std::max(textLength(a), textLength(b)));
  }
  if (haveSameFields(a, b)) return commonRecord(a, b);
  if (a.isNumeric()) std::swap(a, b);
  if (a.type() == Type::TimeDelta && b.isBoolOrInteger() && b != Type::UInt64) return a;
  if (!a.isTime() || a.type() != b.type()) return std::nullopt;
  const std::optional<TimeUnit> unit = commonUnit(a.type(), TimeUnit::of(a), TimeUnit::of(b));
  return unit ? std::optional(DType::time(a.type(), unit->name())) : std::nullopt;
}

bool canCastNonnumeric(DType from, DType to, Casting casting) {
  if (from.isText() && to.isText()) {
    if (from.type() == Type::Unicode && to.type() == Type::Bytes) return casting == Casting::Unsafe;
    return casting != Casting::Safe || textLength(from) <= textLength(to);
  }
  if (haveSameFields(from, to)) {
    return std::ranges::all_of(from.fields(), [&](const Field& field) {
      return canCast(field.dtype, findField(to, field.name)->dtype, casting);
    });
  }
  if (from.isTime() && from.type() == to.type()) return canCastTime(from, to, casting);
  if (to.type() == Type::TimeDelta && from.isBoolOrInteger()) return canCast(from, Type::Int64, casting);
  const auto converts = [](DType time, DType other) {
    return time.isTime() && (other.isNumeric() || (time.type() == Type::DateTime && other.isText()));
  };
  return casting == Casting::Unsafe && (converts(from, to) || converts(to, from));
}

}  // namespace nd
