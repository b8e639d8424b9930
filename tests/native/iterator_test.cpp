#include <algorithm>
#include <set>

#include "iter/map.h"
#include "iter/reduce.h"
#include "iter/walk.h"
#include "kernels/elementwise/cast.h"
#include "support.h"

namespace nd::test {
namespace {

// No axes, no elements, short rows, long rows, and rows that outgrow a buffer.
const Shape kShapes[] = {{}, {4, 0, 3}, {1, 5, 1}, {70, 3}, {3, 4, 5, 6}, {67, 65}, {2, 1500}};
// Enough work for several threads.
const Shape kLargeShape = {310, 331};

template <class T>
void addLoop(char* const* data, const Index* strides, Index count) {
  for (Index i = 0; i < count; ++i) {
    storeItem(data[2] + i * sizeof(T), loadItem<T>(data[0] + i * strides[0]) + loadItem<T>(data[1] + i * strides[1]));
  }
}

template <class T>
void addFold(const char* items, Index count, char* result) {
  T total = 0;
  for (Index i = 0; i < count; ++i) total += loadItem<T>(items + i * sizeof(T));
  storeItem(result, total);
}

template <class T>
Tensor total(const Tensor& input, AxisSet axes) {
  return reduceElements(input, axes, {kTypeOf<T>, addLoop<T>, addFold<T>, kernels::castItems});
}

void checkAddition(const Tensor& a, const Tensor& b, const Tensor& out) {
  std::vector<double> expected = valuesOf(a.broadcast(out.shape()));
  std::ranges::transform(expected, valuesOf(b.broadcast(out.shape())), expected.begin(), std::plus());
  const DType types[] = {Type::Float64, Type::Float64, Type::Float64};
  const Tensor* const operands[] = {&a, &b, &out};
  mapElements({addLoop<double>, types, kernels::castItems}, operands);
  CHECK(valuesOf(out) == expected);
}

void checkTotals(const Tensor& input, AxisSet axes) {
  const Tensor expected = Tensor::empty(keptShape(input.shape(), axes), Type::Float64);
  std::ranges::fill(expected.items<double>(), 0);
  const std::vector<char*> targets = addressesOf(expected.broadcast(input.shape()));
  const std::vector<double> values = valuesOf(input);
  for (std::size_t i = 0; i < values.size(); ++i) storeItem(targets[i], loadItem<double>(targets[i]) + values[i]);
  const Tensor result = total<double>(input, axes);
  CHECK(result.shape() == expected.shape());
  CHECK(valuesOf(result) == valuesOf(expected));
}

}  // namespace

TEST_CASE("a walk merges the axes that continue each other") {
  const Tensor a = Tensor::empty({4, 5, 1, 6}, Type::Int16);
  CHECK(Walk(a.shape(), {&a}).columns().length == 120);

  const Tensor turned = a.swapped(0, 3);
  Walk walk(turned.shape(), {&turned});
  CHECK(walk.columns().length == 4);
  walk.followMemoryOf(0);
  CHECK(walk.columns().length == 120);
}

TEST_CASE("tiles cover each position once, and those cut in order keep C order") {
  for (const Shape& shape : kShapes) {
    for (const Layout layout : kWritableLayouts) {
      const Tensor a = sample(shape, Type::Float64, layout);
      const auto visited = [&](void (Walk::*cut)(Index)) {
        Walk walk(shape, {&a});
        (walk.*cut)(200);
        std::vector<char*> addresses;
        for (Index number = 0; number < walk.tileCount(); ++number) {
          const Tile tile = walk.tile(number);
          const Plane plane = walk.plane(tile, 0, a.data());
          REQUIRE(tile.extent.count() <= 200);
          for (Index i = 0; i < tile.extent.count(); ++i) {
            const Index row = i / tile.extent.columns;
            addresses.push_back(plane.data + row * plane.rowStride + i % tile.extent.columns * plane.columnStride);
          }
        }
        return addresses;
      };
      const std::vector<char*> expected = addressesOf(a);
      CHECK(visited(&Walk::cutInOrder) == expected);
      const std::vector<char*> shuffled = visited(&Walk::cutForSpeed);
      CHECK(std::multiset(shuffled.begin(), shuffled.end()) == std::multiset(expected.begin(), expected.end()));
    }
  }
}

TEST_CASE("a loop is fed any layouts and dtypes") {
  for (const Shape& shape : kShapes) {
    for (const Layout input : kLayouts) {
      for (const Layout output : kWritableLayouts) {
        INFO(toString(shape), " from layout ", input, " to layout ", output);
        checkAddition(sample(shape, Type::Float64, input), sample(shape, Type::Int16, output, 2),
                      sample(shape, Type::Float64, output));
        checkAddition(sample(shape, Type::UInt8, input), sample({}, Type::Float64),
                      sample(shape, Type::Float32, output));
      }
    }
  }
}

TEST_CASE("operands broadcast, and the output may be an input, on several threads") {
  for (const Layout layout : kWritableLayouts) {
    const Tensor a = sample(kLargeShape, Type::Float64, layout);
    checkAddition(a, sample({kLargeShape[0], 1}, Type::Float32), a);
  }
}

TEST_CASE("items of any size are copied between any layouts") {
  for (const DType dtype : {Type::Int8, Type::Int16, Type::Float32, Type::Float64, Type::Complex128}) {
    for (const Layout from : kLayouts) {
      for (const Layout to : kWritableLayouts) {
        const Tensor source = sample({67, 35}, dtype, from);
        const Tensor target = sample({67, 35}, dtype, to, 2);
        copyElements(target, source, kernels::castItems);
        CHECK(bytesOf(target) == bytesOf(source));
      }
    }
  }
}

TEST_CASE("any set of axes is reduced, in any layout") {
  for (const Shape& shape : kShapes) {
    if (shape.product() == 0) continue;
    for (const Layout layout : kLayouts) {
      for (unsigned axes = 0; axes < 1U << shape.size(); ++axes) {
        INFO(toString(shape), " in layout ", layout, " over the axes with bits ", axes);
        checkTotals(sample(shape, axes % 2 == 0 ? Type::Float64 : Type::Int8, layout), axes);
      }
    }
  }
}

TEST_CASE("a large reduction is right, and rounds alike on any number of threads") {
  const Tensor a = sample(kLargeShape, Type::Float32);
  for (const unsigned axes : {1, 2, 3}) checkTotals(a, axes);
  for (float& value : a.items<float>()) value /= 7;
  for (const unsigned axes : {1, 2, 3}) {
    const auto compute = [&] { return total<float>(a, axes); };
    CHECK(bytesOf(compute()) == bytesOf(onOneThread(compute)));
  }
}

}  // namespace nd::test
