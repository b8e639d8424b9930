// Arguments that are integers in Python, and may be floats of whole value here.
#pragma once

#include <string_view>
#include <vector>

#include "core/tensor.h"

namespace nd {

// Whether these are JavaScript numbers, or bigints, that Python would have written as ints.
bool countsAsIntegers(const Tensor& tensor);

// As int64 in C order. A TypeError that names the parameter if a value is not whole.
Tensor wholeNumbers(const Tensor& tensor, const char* name);
// The same for the ends of slices, which may be of any size: those that are far beyond any length are brought nearer.
Tensor sliceEnds(const Tensor& tensor, const char* name);

// What np.asarray makes of a scalar: it is no longer weak, and an integer is an int64.
Tensor asPythonArray(const Tensor& operand);
// The same for several, except that numbers stay float64 if there is no tensor among them.
std::vector<Tensor> asPythonArrays(const std::vector<Tensor>& operands);

// A TypeError unless the value may be written to the dtype under the rule. Scalars and lists count as Python's.
void requireAssignable(const Tensor& value, DType dtype, Casting casting);

}  // namespace nd
