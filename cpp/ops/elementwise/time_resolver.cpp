#include "ops/elementwise/time_resolver.h"

#include "ops/common/integers.h"
#include "ops/creation/copy.h"
#include "ops/nonnumeric/conversion.h"
#include "runtime/error.h"

namespace nd {
namespace {

// The letter that an operand has by itself.
char letterOf(const Tensor& operand, bool hasDates) {
  const DType dtype = operand.dtype();
  if (dtype.type() == Type::DateTime || (hasDates && dtype.isText())) return 'M';
  if (dtype.type() == Type::TimeDelta) return 'm';
  if (dtype.isBoolOrInteger() || operand.weak() == Weak::Integer) return 'q';
  return dtype.isFloat() ? 'd' : '-';
}

bool fits(const Tensor& operand, char wanted, bool hasDates) {
  if (wanted == 't') wanted = hasDates ? 'M' : 'n';
  const char letter = letterOf(operand, hasDates);
  return letter == wanted || (wanted == 'n' && letter != 'M' && letter != '-');
}

DType dtypeOf(char letter, bool hasDates, std::string_view unit) {
  if (letter == '?') return Type::Bool;
  if (letter == 'q') return Type::Int64;
  if (letter == 'd') return Type::Float64;
  return DType::time(letter == 'M' || (letter == 't' && hasDates) ? Type::DateTime : Type::TimeDelta, unit);
}

}  // namespace

std::optional<TimeResolution> resolveTimes(const Ufunc& function, const UfuncCall& call) {
  const bool hasDates =
      std::ranges::any_of(call.inputs, [](const Tensor* input) { return input->dtype().type() == Type::DateTime; });
  for (const TimeLoop& row : timeLoops()) {
    const auto matches = [=](const Tensor* input, char wanted) { return fits(*input, wanted, hasDates); };
    if (row.function != function.name || !std::ranges::equal(call.inputs, row.operands, matches)) continue;
    const std::string unit = sharedUnit(call.inputs).name();
    const DType result = dtypeOf(row.result, hasDates, unit);
    if (call.dtype && call.dtype != result && call.dtype != dtypeOf(row.result, hasDates, "")) break;
    TimeResolution chosen = {row, {result, result, result, result}};
    for (std::size_t i = 0; i < row.operands.size(); ++i) chosen.types[i] = dtypeOf(row.operands[i], hasDates, unit);
    return chosen;
  }
  return std::nullopt;
}

TimeUnit sharedUnit(std::span<const Tensor* const> operands) {
  TimeUnit unit = {TimeUnit::Generic};
  std::optional<DType> inMonths;
  for (const Tensor* operand : operands) {
    const DType dtype = operand->dtype().isText() ? typeOfDates(*operand) : operand->dtype();
    if (!dtype.isTime()) continue;
    const TimeUnit own = TimeUnit::of(dtype);
    if (dtype.type() == Type::TimeDelta && own.isCalendar()) inMonths = dtype;
    unit = commonUnit(Type::DateTime, unit, own).value_or(unit);
  }
  if (inMonths && !unit.isCalendar()) {
    fail(ErrorKind::Type, "{} has no fixed length in {}: cast one operand first", *inMonths, unit.baseName());
  }
  return unit;
}

Tensor asTimeOperand(const Tensor& operand, DType dtype) {
  if (!operand.dtype().isNumeric() || dtype == Type::Float64) return converted(operand, dtype);
  return wholeNumbers(operand, "numbers that count units of time").reinterpreted(dtype);
}

}  // namespace nd
