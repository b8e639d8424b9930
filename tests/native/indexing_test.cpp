#include "ops/indexing/get_and_set.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/indexing/slices.h"
#include "support.h"

namespace nd::test {
namespace {

using Values = std::vector<double>;
using namespace std::string_literals;

// 0, 1, 2, ... in C order.
Tensor counting(const Shape& shape) {
  Tensor tensor = Tensor::empty(shape, Type::Int32);
  std::iota(tensor.items<std::int32_t>().begin(), tensor.items<std::int32_t>().end(), 0);
  return tensor;
}

template <class T>
Tensor listOf(std::initializer_list<T> values) {
  Tensor tensor = Tensor::empty({static_cast<Index>(values.size())}, kTypeOf<T>);
  std::ranges::copy(values, tensor.items<T>().begin());
  return tensor;
}

}  // namespace

TEST_CASE("slices follow Python's rules, however far out their bounds are") {
  const std::pair<std::string, Values> cases[] = {
      {":", {0, 1, 2, 3, 4}},
      {"1::2", {1, 3}},
      {"::-2", {4, 2, 0}},
      {"-2:", {3, 4}},
      {"3:1", {}},
      {"3:-9:-1", {3, 2, 1, 0}},
      {"-9::-1", {}},
      {"-9223372036854775808:9223372036854775807", {0, 1, 2, 3, 4}},
      {"1::9223372036854775807", {1}},
      {"::-9223372036854775808", {4}},
  };
  for (const auto& [slice, expected] : cases) {
    INFO(slice);
    CHECK(valuesOf(getItems(counting({5}), {slice})) == expected);
  }
  CHECK(resolveSlice("-3::2", 1LL << 40).start == (1LL << 40) - 3);
}

TEST_CASE("a basic index gives a view, and an advanced one a copy") {
  const Tensor a = counting({2, 3, 4});
  const Tensor view = getItems(a, {"..."s, std::monostate(), -1.0});
  CHECK(view.shape() == Shape{2, 3, 1});
  CHECK(valuesOf(view) == Values{3, 7, 11, 15, 19, 23});
  CHECK(view.storage() == a.storage());

  // Positions with a slice between them put their axis first.
  const Tensor picked = getItems(a, {listOf({1, 0}), ":"s, listOf({-1, 2})});
  CHECK(picked.shape() == Shape{2, 3});
  CHECK(valuesOf(picked) == Values{15, 19, 23, 2, 6, 10});
  CHECK_FALSE(picked.storage() == a.storage());
}

TEST_CASE("masks and positions select from any layout, on several threads") {
  for (const Layout layout : kLayouts) {
    const Tensor a = sample({300, 301}, Type::Int16, layout);
    const Values values = valuesOf(a);

    const Tensor mask = sample(a.shape(), Type::Bool, layout, 2);
    const Values flags = valuesOf(mask);
    Values masked;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (flags[i] != 0) masked.push_back(values[i]);
    }
    CHECK(valuesOf(getItems(a, {mask})) == masked);

    const Tensor rows = sample({300}, Type::UInt8, layout, 3);
    Values taken;
    for (const double row : valuesOf(rows)) {
      std::copy_n(values.begin() + static_cast<Index>(row) * 301, 301, std::back_inserter(taken));
    }
    CHECK(valuesOf(getItems(a, {rows})) == taken);
  }
}

TEST_CASE("of assignments to one position the last wins, however many there are") {
  const Tensor positions = sample({200'000}, Type::Int32);
  Values expected(8);
  for (double i = 0; const double position : valuesOf(positions)) expected[static_cast<Index>(position)] = i++;
  const Tensor a = counting({8});
  setItems(a, {positions}, counting({200'000}));
  CHECK(valuesOf(a) == expected);
}

TEST_CASE("an assignment reads an overlapping source before it writes") {
  const Tensor a = counting({5});
  setItems(a, {"1:"s}, getItems(a, {":-1"s}));
  CHECK(valuesOf(a) == Values{0, 0, 1, 2, 3});
  setItems(a, {listOf({4, 3, 2, 1, 0})}, a);
  CHECK(valuesOf(a) == Values{3, 2, 1, 0, 0});
}

TEST_CASE("a bad index is an IndexError, and changes nothing") {
  const std::vector<IndexPart> indices[] = {
      {5.0},
      {-6.0},
      {0.5},
      {1e300},
      {std::nan("")},
      {0.0, 0.0},
      {"1:x"s},
      {"..."s, "..."s},
      {listOf({0, 5})},
      {listOf({0, INT32_MIN})},
      {listOf<std::int64_t>({0, INT64_MIN})},
      {listOf<std::uint64_t>({0, UINT64_MAX})},
      {listOf({0.0, std::nan("")})},
      {listOf({true, false})},
  };
  const Tensor a = counting({5});
  for (const std::vector<IndexPart>& index : indices) {
    INFO("index number ", &index - indices);
    CHECK(errorOf([&] { getItems(a, index); }) == ErrorKind::Index);
    CHECK(errorOf([&] { setItems(a, index, Tensor::scalar(9)); }) == ErrorKind::Index);
    CHECK(valuesOf(a) == Values{0, 1, 2, 3, 4});
  }
}

}  // namespace nd::test
