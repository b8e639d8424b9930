// Chooses the loop and the unit for an elementwise function of datetimes or timedeltas, from ufuncs/times.cpp.
#pragma once

#include <array>

#include "core/time_unit.h"
#include "ops/elementwise/ufunc.h"

namespace nd {

inline bool involvesTimes(std::span<const Tensor* const> inputs) {
  return std::ranges::any_of(inputs, [](const Tensor* input) { return input->dtype().isTime(); });
}

struct TimeResolution {
  const TimeLoop& row;
  std::array<DType, kMaxOperands> types;  // What each input must become and, after those, the dtype of the result.
};

// Nothing if the function has no loop for the operands, or none that gives the call's dtype.
std::optional<TimeResolution> resolveTimes(const Ufunc& function, const UfuncCall& call);

// The coarsest unit that counts every time among the operands exactly. Strings count as datetimes.
// A TypeError for a timedelta in months or years beside days or less.
TimeUnit sharedUnit(std::span<const Tensor* const> operands);

// An operand in the dtype that was chosen for it. A number that is to count units must be whole.
Tensor asTimeOperand(const Tensor& operand, DType dtype);

}  // namespace nd
