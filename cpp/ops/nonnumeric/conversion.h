#pragma once

#include <optional>
#include <string>

#include "core/tensor.h"

namespace nd {

// A new tensor, for two dtypes that differ, are not both numeric, and can be cast.
Tensor convertedNonnumeric(const Tensor& source, DType to);

// The dtype with what its name leaves open, the unit of a time or the length of a string, taken from the source.
DType completedType(DType dtype, const Tensor& source);

// The datetime whose unit is the finest in some ISO 8601 strings.
DType typeOfDates(const Tensor& texts);
// The dtype that an operand counts as beside another dtype: its own, except that strings beside datetimes are dates.
DType typeBeside(const Tensor& operand, DType other);

// `unit` may be "auto", for as few parts as each date needs. `timezone` is "naive" or "UTC".
Tensor datetimeAsString(const Tensor& dates, const std::optional<std::string>& unit, const std::string& timezone,
                        Casting casting);

}  // namespace nd
