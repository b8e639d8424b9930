#include "kernels/gemm/gemm.h"

#include "support.h"

namespace nd::test {
namespace {

using kernels::Update;

struct Sizes {
  Index rows;
  Index depth;
  Index columns;
};

Plane planeOf(const Tensor& matrix) { return {matrix.data(), matrix.stride(0), matrix.stride(1)}; }

Tensor multiply(const Tensor& a, const Tensor& b, const Tensor& c, Update update) {
  kernels::multiplyMatrices(a.dtype(),
                            {planeOf(a), planeOf(b), planeOf(c), a.shape(0), b.shape(1), a.shape(1), update});
  return c;
}

void checkProduct(Sizes sizes, DType dtype, Layout left, Layout right, Update update) {
  INFO(sizes.rows, " x ", sizes.depth, " x ", sizes.columns, " of ", toString(dtype), ", layouts ", left, " ", right);
  const Tensor a = sample({sizes.rows, sizes.depth}, dtype, left, 1);
  const Tensor b = sample({sizes.depth, sizes.columns}, dtype, right, 2);
  const Tensor c = sample({sizes.rows, sizes.columns}, dtype, Layout::Contiguous, 3);

  const std::vector<double> x = valuesOf(a);
  const std::vector<double> y = valuesOf(b);
  std::vector<double> expected = update == Update::Replace ? std::vector<double>(c.size()) : valuesOf(c);
  const double sign = update == Update::Subtract ? -1 : 1;
  for (Index i = 0; i < c.size(); ++i) {
    for (Index level = 0; level < sizes.depth; ++level) {
      expected[i] += sign * x[i / sizes.columns * sizes.depth + level] * y[level * sizes.columns + i % sizes.columns];
    }
  }
  CHECK(valuesOf(multiply(a, b, c, update)) == expected);
}

}  // namespace

TEST_CASE("products are right on both sides of the tile's size, in every dtype") {
  for (const DType dtype : {Type::Float32, Type::Float64, Type::Int32, Type::UInt64}) {
    for (const Index rows : {1, 3, 4, 5, 13}) {
      for (const Index columns : {1, 3, 4, 7, 8, 9, 25, 49}) {
        for (const Index depth : {1, 2, 33}) {
          checkProduct({rows, depth, columns}, dtype, Layout::Contiguous, Layout::Contiguous,
                       depth == 2 ? Update::Add : Update::Replace);
        }
      }
    }
  }
}

TEST_CASE("operands may have any layout") {
  for (const Sizes sizes : {Sizes{3, 4, 5}, Sizes{11, 19, 13}, Sizes{21, 5, 50}, Sizes{9, 70, 2}, Sizes{37, 35, 1},
                            Sizes{1, 35, 37}, Sizes{1, 301, 1}}) {
    for (const Layout left : kLayouts) {
      for (const Layout right : kLayouts) {
        checkProduct(sizes, Type::Float32, left, right, Update::Replace);
        checkProduct(sizes, Type::Float64, left, right, Update::Subtract);
      }
    }
  }
}

TEST_CASE("products are right where a side outgrows a block, on several threads") {
  for (const Sizes sizes : {Sizes{9, 1100, 10}, Sizes{5, 3, 4300}, Sizes{301, 30, 61}, Sizes{3001, 70, 1},
                            Sizes{7, 33001, 1}, Sizes{1, 70, 2101}, Sizes{9, 5001, 1}}) {
    checkProduct(sizes, Type::Float32, Layout::Contiguous, Layout::Transposed, Update::Replace);
    checkProduct(sizes, Type::Float64, Layout::Transposed, Layout::Contiguous, Update::Subtract);
  }
}

TEST_CASE("a matrix times its own transpose is as it would be times a copy of that") {
  for (const Sizes sizes : {Sizes{7, 40, 7}, Sizes{133, 33, 133}, Sizes{37, 1030, 37}}) {
    for (const Layout layout : kLayouts) {
      const Tensor a = sample({sizes.rows, sizes.depth}, Type::Float64, layout);
      const auto times = [&](const Tensor& b) {
        return valuesOf(multiply(a, b.swapped(0, 1), sample({sizes.rows, sizes.rows}, Type::Float64), Update::Replace));
      };
      CHECK(times(a) == times(sample(a.shape(), Type::Float64, layout)));
    }
  }
}

TEST_CASE("a product rounds alike on any number of threads") {
  for (const Sizes sizes : {Sizes{130, 400, 130}, Sizes{20, 3000, 20}, Sizes{5, 70000, 1}, Sizes{1, 5000, 50}}) {
    const Tensor a = sample({sizes.rows, sizes.depth}, Type::Float32);
    const Tensor b = sample({sizes.depth, sizes.columns}, Type::Float32);
    for (float& value : a.items<float>()) value /= 7;
    const auto compute = [&] {
      return multiply(a, b, Tensor::empty({sizes.rows, sizes.columns}, Type::Float32), Update::Replace);
    };
    CHECK(bytesOf(compute()) == bytesOf(onOneThread(compute)));
  }
}

}  // namespace nd::test
