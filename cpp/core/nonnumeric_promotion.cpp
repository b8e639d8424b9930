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
  if (from.unit().empty() || casting == Casting::Unsafe) return true;
  const TimeUnit source = TimeUnit::of(from);
  const TimeUnit target = TimeUnit::of(to);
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
  if (from.type() == Type::Unicode && to.type() == Type::Bytes) return casting == Casting::Unsafe;
  if (to.isText() && (from.isText() || from.isNumeric())) {
    return casting != Casting::Safe || to.itemsize() == 0 || spelledLength(from) <= textLength(to);
  }
  if (haveSameFields(from, to)) {
    return std::ranges::all_of(from.fields(), [&](const Field& field) {
      return canCast(field.dtype, findField(to, field.name)->dtype, casting);
    });
  }
  if (from.isTime() && from.type() == to.type()) return canCastTime(from, to, casting);
  if (to.type() == Type::TimeDelta && from.isBoolOrInteger()) return canCast(from, Type::Int64, casting);
  return casting == Casting::Unsafe && from.type() != Type::Record && to.type() != Type::Record;
}

Index spelledLength(DType dtype) {
  if (dtype.isText()) return textLength(dtype);
  if (dtype.isInexact()) return dtype.isComplex() ? 64 : 32;
  if (dtype == Type::Bool) return 5;
  if (dtype.type() == Type::DateTime) {
    // By unit, from years to the generic one.
    constexpr std::int8_t kLengths[] = {22, 25, 28, 28, 32, 35, 38, 42, 45, 48, 51, 54, 57, 4};
    return kLengths[TimeUnit::of(dtype).base];
  }
  const Index digits = dtype.itemsize() == 1 ? 3 : dtype.itemsize() * 5 / 2;
  return dtype.kind() == Kind::Unsigned ? digits : digits + 1;
}

}  // namespace nd
