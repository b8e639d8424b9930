#include "ops/creation/time_ranges.h"

#include "ops/common/literals.h"
#include "ops/creation/ranges.h"
#include "ops/elementwise/time_resolver.h"
#include "runtime/error.h"

namespace nd {
namespace {

bool isDate(const Tensor& bound) { return bound.dtype().type() == Type::DateTime || bound.dtype().isText(); }

Tensor countOf(const Tensor& time) {
  Tensor count = time.reinterpreted(Type::Int64);
  if (valueOf<std::int64_t>(count) == kNotATime) fail(ErrorKind::Value, "start, stop and step must not be NaT");
  return count;
}

}  // namespace

Tensor timeRange(const Tensor& start, const MaybeTensor& stop, const MaybeTensor& step, std::optional<DType> dtype) {
  if (dtype && !dtype->isTime()) fail(ErrorKind::Type, "a range of times cannot have dtype {}", *dtype);
  const Tensor first = stop ? start : weakInteger(0);
  const Tensor& last = stop ? *stop : start;
  const Tensor by = step.value_or(weakInteger(1));
  const Type type = dtype ? dtype->type() : isDate(first) || isDate(last) ? Type::DateTime : Type::TimeDelta;
  if (type == Type::DateTime && !stop) fail(ErrorKind::Value, "a range of dates needs a start and a stop");
  if (isDate(by)) fail(ErrorKind::Value, "the step cannot be a date");
  if (first.dtype().isTime() && first.dtype().type() != type) {
    fail(ErrorKind::Value, "a range of {} cannot start with a {}", DType::time(type, ""), first.dtype());
  }
  if (type == Type::TimeDelta && last.dtype().type() == Type::DateTime) {
    fail(ErrorKind::Value, "a range of timedeltas cannot stop at a date");
  }

  const Tensor* const bounds[] = {&first, &last, &by};
  const std::string unit = dtype && !dtype->unit().empty() ? std::string(dtype->unit()) : sharedUnit(bounds).name();
  const DType result = DType::time(type, unit);
  const auto inUnit = [&](const Tensor& bound, DType wanted) {
    if (bound.dtype().isTime()) requireCast(bound.dtype(), wanted, Casting::SameKind);
    return asTimeOperand(bound, wanted);
  };
  const DType duration = DType::time(Type::TimeDelta, unit);
  const Tensor from = inUnit(first, result);
  const Tensor to =
      type == Type::DateTime && !isDate(last) ? apply<"add">(from, inUnit(last, duration)) : inUnit(last, result);
  return arange(countOf(from), countOf(to), countOf(inUnit(by, duration)), Type::Int64).reinterpreted(result);
}

}  // namespace nd
