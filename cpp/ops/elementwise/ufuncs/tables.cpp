#include "ops/elementwise/ufuncs/tables.h"

#include "runtime/error.h"

namespace nd {

std::span<const std::span<const Ufunc>> ufuncTables() {
  static const std::span<const Ufunc> tables[] = {
      arithmeticUfuncs(), exponentialUfuncs(), floatingUfuncs(), floatPartUfuncs(),     integerUfuncs(),
      logicUfuncs(),      specialUfuncs(),     timeUfuncs(),     trigonometricUfuncs(),
  };
  return tables;
}

const Ufunc* findUfunc(std::string_view name) {
  for (const std::span<const Ufunc> table : ufuncTables()) {
    const auto found = std::ranges::find(table, name, &Ufunc::name);
    if (found != table.end()) return &*found;
  }
  return nullptr;
}

const Ufunc& ufuncNamed(std::string_view name) {
  if (const Ufunc* found = findUfunc(name)) return *found;
  fail(ErrorKind::Value, "there is no elementwise function called '{}'", name);
}

}  // namespace nd
