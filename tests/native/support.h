// Inputs for the tests, and a way to read tensors that shares no code with the iterator.
#pragma once

// Unqualified, this would find nd::toString, whose result doctest cannot use.
#define DOCTEST_STRINGIFY(...) doctest::toString(__VA_ARGS__)
#include <doctest/doctest.h>

#include <optional>
#include <string>
#include <vector>

#include "core/tensor.h"
#include "runtime/error.h"
#include "runtime/function_ref.h"

namespace nd::test {

inline constexpr int kThreads = 3;

// Stops the workers, and waits until they have left.
void dismissWorkers();
// The result of `compute` without workers.
Tensor onOneThread(FunctionRef<Tensor()> compute);

enum class Layout : std::uint8_t { Contiguous, Transposed, Reversed, Stepped, Unaligned, Broadcast };
inline constexpr Layout kWritableLayouts[] = {Layout::Contiguous, Layout::Transposed, Layout::Reversed, Layout::Stepped,
                                              Layout::Unaligned};
inline constexpr Layout kLayouts[] = {Layout::Contiguous, Layout::Transposed, Layout::Reversed,
                                      Layout::Stepped,    Layout::Unaligned,  Layout::Broadcast};

// Whole numbers from 0 to 7, which every numeric dtype but bool holds and whose sums are exact.
Tensor sample(const Shape& shape, DType dtype, Layout layout = Layout::Contiguous, unsigned seed = 1);

// The address of each element, in C order.
std::vector<char*> addressesOf(const Tensor& tensor);
// The elements in C order, for bools, integers, float32 and float64.
std::vector<double> valuesOf(const Tensor& tensor);
std::string bytesOf(const Tensor& tensor);

// The kind of the Error that `call` throws.
std::optional<ErrorKind> errorOf(FunctionRef<void()> call);

}  // namespace nd::test
