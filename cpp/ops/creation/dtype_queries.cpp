#include "ops/creation/dtype_queries.h"

#include "runtime/error.h"

namespace nd {
namespace {

bool isOfKind(DType dtype, const std::string& kind) {
  if (kind == "signed integer") return dtype.kind() == Kind::Signed;
  if (kind == "unsigned integer") return dtype.kind() == Kind::Unsigned;
  if (kind == "integral") return dtype.isInteger();
  if (kind == "real floating") return dtype.isFloat();
  if (kind == "complex floating") return dtype.isComplex();
  if (kind == "numeric") return dtype.isInteger() || dtype.isInexact();
  try {
    return dtype == DType::named(kind);
  } catch (const Error&) {
    fail(ErrorKind::Value, "'{}' is neither a dtype nor a kind of dtype", kind);
  }
}

}  // namespace

DType resultTypeOf(const std::vector<std::variant<std::string, Tensor>>& operands) {
  Promotion promotion;
  for (const auto& operand : operands) {
    if (const auto* tensor = std::get_if<Tensor>(&operand))
      promotion.add(tensor->dtype(), tensor->weak());
    else
      promotion.add(DType::named(std::get<std::string>(operand)));
  }
  return promotion.result();
}

bool isdtype(DType dtype, const std::vector<std::string>& kinds) {
  bool found = false;
  for (const std::string& kind : kinds) found = isOfKind(dtype, kind) || found;
  return found;
}

}  // namespace nd
