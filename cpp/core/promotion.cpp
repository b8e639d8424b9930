#include "core/promotion.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/nonnumeric_promotion.h"
#include "runtime/error.h"

namespace nd {
namespace {

constexpr bool holds(const DTypeInfo& to, const DTypeInfo& from) {
  if (to.type == from.type) return true;
  if (to.kind < from.kind) return false;
  // NumPy counts 64-bit integers as safe in a double, having nothing wider.
  if (to.exponentBits == 11) return true;
  return to.digits >= from.digits && to.exponentBits >= from.exponentBits;
}

// For each numeric type, the set of types that it holds.
constexpr auto kHeld = [] {
  std::array<std::uint32_t, kNumericTypes> held{};
  for (const DTypeInfo& to : kNumericDTypes) {
    for (const DTypeInfo& from : kNumericDTypes) held[to.id()] |= holds(to, from) ? 1U << from.id() : 0;
  }
  return held;
}();

[[noreturn]] void failNoCommonType(DType a, DType b) {
  fail(ErrorKind::Type, "dtypes {} and {} have no common dtype", a, b);
}

DType promoteNonnumeric(DType a, DType b) {
  const std::optional<DType> common = commonNonnumericType(a, b);
  if (!common) failNoCommonType(a, b);
  return *common;
}

struct NamedCasting {
  std::string_view name;
  Casting casting;
};

constexpr NamedCasting kCastings[] = {{"no", Casting::No},
                                      {"equiv", Casting::No},
                                      {"safe", Casting::Safe},
                                      {"same_kind", Casting::SameKind},
                                      {"unsafe", Casting::Unsafe}};

}  // namespace

Casting castingNamed(std::string_view name) {
  const auto* found = std::ranges::find(kCastings, name, &NamedCasting::name);
  if (found != std::end(kCastings)) return found->casting;
  fail(ErrorKind::Value, "casting must be 'no', 'equiv', 'safe', 'same_kind' or 'unsafe', got '{}'", name);
}

bool canCast(DType from, DType to, Casting casting) {
  if (from == to) return true;
  if (casting == Casting::No) return false;
  if (!from.isNumeric() || !to.isNumeric()) return canCastNonnumeric(from, to, casting);
  if (casting == Casting::Safe) return holds(to.info(), from.info());
  return casting == Casting::Unsafe || from.kind() <= to.kind();
}

void requireCast(DType from, DType to, Casting casting) {
  if (canCast(from, to, casting)) return;
  fail(ErrorKind::Type, "cannot cast from {} to {} under the rule '{}'", from, to,
       std::ranges::find(kCastings, casting, &NamedCasting::casting)->name);
}

void Promotion::add(DType dtype, Weak weak) {
  if (weak != Weak::No) {
    weak_ = std::max(weak_, weak);
    weakDefault_ = weakDefault_ ? promoteTypes(*weakDefault_, dtype) : dtype;
  } else if (dtype.isNumeric()) {
    strongTypes_ |= 1U << dtype.id();
  } else {
    nonnumeric_ = nonnumeric_ ? promoteNonnumeric(*nonnumeric_, dtype) : dtype;
  }
}

std::optional<DType> Promotion::numericResult() const {
  if (strongTypes_ == 0) return weakDefault_;
  int id = std::bit_width(strongTypes_) - 1;
  while ((strongTypes_ & ~kHeld[id]) != 0) ++id;
  const DType strong = DType::withId(id);
  if (weak_ == Weak::Integer && strong == Type::Bool) return Type::Int64;
  if (weak_ == Weak::Float) return inexactOf(strong);
  if (weak_ == Weak::Complex && !strong.isComplex()) {
    return inexactOf(strong) == Type::Float64 ? Type::Complex128 : Type::Complex64;
  }
  return strong;
}

DType Promotion::result() const {
  const std::optional<DType> numeric = numericResult();
  if (nonnumeric_) return numeric ? promoteNonnumeric(*nonnumeric_, *numeric) : *nonnumeric_;
  if (!numeric) fail(ErrorKind::Value, "at least one tensor or dtype is required");
  return *numeric;
}

DType promoteTypes(DType a, DType b) {
  Promotion promotion;
  promotion.add(a);
  promotion.add(b);
  return promotion.result();
}

}  // namespace nd
