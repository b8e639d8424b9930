#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/arg_extreme.h"
#include "kernels/elementwise/cast.h"
#include "ops/elementwise/ufunc.h"
#include "support.h"

namespace nd::test {
namespace {

// On both sides of a vector and of a block of them.
constexpr Index kLengths[] = {1, 2, 3, 15, 16, 17, 31, 32, 33, 67};

using Double = std::numeric_limits<double>;

Tensor convert(const Tensor& items, DType dtype) {
  Tensor result = Tensor::empty(items.shape(), dtype);
  kernels::castItems(items.dtype(), dtype, items.data(), result.data(), items.size());
  return result;
}

// Values at which integer arithmetic overflows, divides by zero or shifts too far, and those of floats that are
// special.
Tensor awkward(DType dtype, Index count, Index period) {
  constexpr double kValues[] = {0,
                                -1,
                                1,
                                0.5,
                                64,
                                127,
                                -128,
                                -0x1p15,
                                -0x1p31,
                                -0x1p63,
                                1e300,
                                1e-310,
                                Double::infinity(),
                                -Double::infinity(),
                                Double::quiet_NaN()};
  const Tensor values = Tensor::empty({count}, Type::Float64);
  for (Index i = 0; i < count; ++i) values.items<double>()[i] = kValues[i / period % std::size(kValues)];
  return convert(values, dtype);
}

// Equal for equal items, and for any two NaNs.
std::string canonical(const Tensor& items) {
  if (!items.dtype().isInexact()) return bytesOf(items);
  const Tensor wide = convert(items, Type::Complex128);
  for (double& part : std::span(reinterpret_cast<double*>(wide.data()), 2 * wide.size())) {
    if (std::isnan(part)) part = Double::quiet_NaN();
  }
  return bytesOf(wide);
}

// Calls the loop on runs of `step` items.
Tensor runLoop(const kernels::TypedLoop& typed, std::vector<Tensor> operands, Index step) {
  const Index count = operands[0].size();
  operands.push_back(Tensor::empty({count}, typed.result));
  for (Index done = 0; done < count; done += step) {
    std::vector<char*> data;
    std::vector<Index> strides;
    for (const Tensor& operand : operands) {
      data.push_back(operand.data() + done * operand.stride(0));
      strides.push_back(operand.stride(0));
    }
    typed.loop(data.data(), strides.data(), std::min(step, count - done));
  }
  return operands.back();
}

void forEachLoop(FunctionRef<void(const Ufunc&, DType)> visit) {
  for (const std::span<const Ufunc> table : ufuncTables()) {
    for (const Ufunc& function : table) {
      for (const DTypeInfo& info : kNumericDTypes) {
        INFO(std::string(function.name), " of ", std::string(info.name));
        if (function.loops[info.type].loop != nullptr) visit(function, info.type);
      }
    }
  }
}

}  // namespace

TEST_CASE("every loop gives an item the same result alone, in a tail and in a vector") {
  constexpr Index kPairs = 15 * 15;
  forEachLoop([](const Ufunc& function, DType dtype) {
    std::vector<Tensor> inputs(function.loops.inputs, awkward(dtype, kPairs, 1));
    inputs[0] = awkward(dtype, kPairs, 15);
    const std::string alone = canonical(runLoop(function.loops[dtype], inputs, 1));
    for (const Index step : {Index{17}, kPairs})
      CHECK(canonical(runLoop(function.loops[dtype], inputs, step)) == alone);
  });
}

TEST_CASE("every loop takes a repeated input, and unaligned ones") {
  forEachLoop([](const Ufunc& function, DType dtype) {
    std::vector<Tensor> inputs(function.loops.inputs, sample({35}, dtype, Layout::Unaligned));
    inputs.back() = sample({35}, dtype, Layout::Broadcast, 3);
    const kernels::TypedLoop& typed = function.loops[dtype];
    CHECK(canonical(runLoop(typed, inputs, 35)) == canonical(runLoop(typed, inputs, 1)));
  });
}

TEST_CASE("every fold agrees with its loop, applied item by item") {
  forEachLoop([](const Ufunc& function, DType dtype) {
    const kernels::TypedLoop& typed = function.loops[dtype];
    if (typed.fold == nullptr) return;
    for (const Index length : kLengths) {
      // Ones, and a two at the end: exact in any order, and wrong if the tail is lost.
      const Tensor values = Tensor::empty({length}, Type::Int32);
      std::ranges::fill(values.items<std::int32_t>(), 1);
      values.items<std::int32_t>().back() = 2;
      const Tensor items = convert(values, dtype);
      Tensor expected = items.sliced(0, 0, 1);
      for (Index i = 1; i < length; ++i) expected = runLoop(typed, {expected, items.sliced(0, i, 1)}, 1);
      const Tensor folded = Tensor::empty({1}, dtype);
      typed.fold(items.data(), length, folded.data());
      CHECK(bytesOf(folded) == bytesOf(expected));
    }
  });
}

TEST_CASE("small numbers survive a cast between any two dtypes, at any length") {
  for (const DTypeInfo& from : std::span(kNumericDTypes).subspan(1)) {
    for (const DTypeInfo& to : std::span(kNumericDTypes).subspan(1)) {
      for (const Index length : kLengths) {
        INFO(length, " from ", std::string(from.name), " to ", std::string(to.name));
        const Tensor cast = convert(sample({length}, from.type, Layout::Unaligned), to.type);
        REQUIRE(valuesOf(convert(cast, Type::Float64)) == valuesOf(sample({length}, Type::Float64)));
      }
    }
  }
}

TEST_CASE("a value out of range casts alike alone and in a vector") {
  for (const DTypeInfo& from : kNumericDTypes) {
    const Tensor items = awkward(from.type, 45, 1);
    for (const DTypeInfo& to : kNumericDTypes) {
      INFO("from ", std::string(from.name), " to ", std::string(to.name));
      std::string alone;
      for (Index i = 0; i < items.size(); ++i) alone += canonical(convert(items.sliced(0, i, 1), to.type));
      CHECK(canonical(convert(items, to.type)) == alone);
    }
  }
}

TEST_CASE("a function is not taken for cheap in a dtype for which it has no loop") {
  for (const std::span<const Ufunc> table : ufuncTables()) {
    for (const Ufunc& function : table) {
      INFO(std::string(function.name));
      int least = UINT8_MAX;
      for (const kernels::TypedLoop& typed : function.loops.byType) {
        if (typed.loop != nullptr) least = std::min<int>(least, typed.work);
      }
      // isnat alone has no loop for any number, and so no cost to compare with.
      const int bound = function.name == "isnat" ? 1 : least;
      for (const kernels::TypedLoop& typed : function.loops.byType) CHECK(typed.work >= bound);
    }
  }
  CHECK(ufunc<"gcd">().loops[Type::Float64].work > ufunc<"exp">().loops[Type::Float64].work);
}

TEST_CASE("the first extreme is found, at any length") {
  for (const DType dtype : {Type::Bool, Type::Int8, Type::UInt16, Type::Int64, Type::Float32, Type::Float64}) {
    for (const Index length : kLengths) {
      const Tensor items = sample({length}, dtype, Layout::Unaligned, length);
      const std::vector<double> values = valuesOf(items);
      const auto find = [&](bool largest) { return kernels::argExtremeFor(dtype, largest)(items.data(), length); };
      CHECK(find(true) == std::ranges::max_element(values) - values.begin());
      CHECK(find(false) == std::ranges::min_element(values) - values.begin());
    }
  }
}

}  // namespace nd::test
