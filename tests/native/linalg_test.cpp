// A decomposition is right if its factors multiply back to the matrix.
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/closeness.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/ufunc.h"
#include "ops/linalg/decompositions.h"
#include "ops/linalg/least_squares.h"
#include "ops/linalg/solving.h"
#include "ops/products/matmul.h"
#include "ops/shape/axes.h"
#include "ops/shape/views.h"
#include "support.h"

namespace nd::test {
namespace {

constexpr Type kTypes[] = {Type::Float64, Type::Complex128};
// Both sides of a panel and of a leaf of divide and conquer, then a matrix and a stack that are shared among threads.
const Shape kSquares[] = {{1, 1}, {2, 2}, {3, 3}, {9, 9}, {25, 25}, {33, 33}, {131, 131}, {150, 6, 6}};
const Shape kOblongs[] = {{1, 5}, {5, 1}, {7, 3}, {26, 70}, {301, 40}, {90, 4, 7}};

Tensor matrices(const Shape& shape, DType dtype, unsigned seed = 1) {
  const Tensor values = sample(shape, dtype, Layout::Stepped, seed);
  if (dtype == Type::Complex128) assign(imag(values), sample(shape, Type::Float64, Layout::Contiguous, seed + 10));
  return values;
}

Tensor adjoint(const Tensor& a) { return apply<"conj">(matrixTranspose(a)); }
Tensor identity(Index size) { return eye(size, size, 0, Type::Float64); }
Tensor timesDiagonal(const Tensor& a, const Tensor& values) { return apply<"multiply">(a, expandDims(values, {-2})); }
Tensor positiveDefinite(const Tensor& a) {
  return apply<"add">(matmul(a, adjoint(a)), identity(a.shape(a.ndim() - 1)));
}

bool isNear(const Tensor& a, const Tensor& b) { return allclose(a, b, weakFloat(1e-9), weakFloat(1e-9), false); }
bool hasOrthonormalColumns(const Tensor& q) { return isNear(matmul(adjoint(q), q), identity(q.shape(q.ndim() - 1))); }

void forEachMatrix(std::span<const Shape> shapes, FunctionRef<void(const Tensor&)> check) {
  for (const DType dtype : kTypes) {
    for (const Shape& shape : shapes) {
      INFO(toString(dtype), " ", toString(shape));
      check(matrices(shape, dtype));
    }
  }
}

void forEveryShape(FunctionRef<void(const Tensor&)> check) {
  forEachMatrix(kSquares, check);
  forEachMatrix(kOblongs, check);
}

}  // namespace

TEST_CASE("solve and inv undo a product") {
  forEachMatrix(kSquares, [](const Tensor& values) {
    // Reversed, so that rows have to be swapped.
    const Tensor a = flip(positiveDefinite(values), Axes{-2});
    const Tensor x = matrices(a.shape(), a.dtype(), 2);
    CHECK(isNear(linalg::solve(a, matmul(a, x)), x));
    CHECK(isNear(matmul(linalg::inv(a), a), identity(a.shape(a.ndim() - 1))));
  });
}

TEST_CASE("cholesky") {
  forEachMatrix(kSquares, [](const Tensor& values) {
    const Tensor a = positiveDefinite(values);
    const Tensor lower = linalg::cholesky(a, false);
    CHECK(isNear(matmul(lower, adjoint(lower)), a));
  });
}

TEST_CASE("qr") {
  forEveryShape([](const Tensor& a) {
    for (const char* mode : {"reduced", "complete"}) {
      const auto factors = std::get<std::vector<Tensor>>(linalg::qr(a, mode));
      CHECK(hasOrthonormalColumns(factors[0]));
      CHECK(isNear(matmul(factors[0], factors[1]), a));
    }
  });
}

TEST_CASE("svd and pinv") {
  forEveryShape([](const Tensor& a) {
    const std::vector<Tensor> factors = linalg::svd(a, false);
    CHECK(isNear(matmul(timesDiagonal(factors[0], factors[1]), factors[2]), a));
    CHECK(isNear(linalg::svdvals(a), factors[1]));
    CHECK(hasOrthonormalColumns(linalg::svd(a, true)[0]));
    CHECK(isNear(matmul(matmul(a, linalg::pinv(a, {}, false)), a), a));
  });
}

TEST_CASE("eigh") {
  forEachMatrix(kSquares, [](const Tensor& values) {
    const Tensor a = apply<"add">(values, adjoint(values));
    const std::vector<Tensor> pairs = linalg::eigh(a, "L");
    CHECK(hasOrthonormalColumns(pairs[1]));
    CHECK(isNear(matmul(timesDiagonal(pairs[1], pairs[0]), adjoint(pairs[1])), a));
    CHECK(isNear(linalg::eigvalsh(a, "U"), pairs[0]));
  });
}

TEST_CASE("eig") {
  forEachMatrix(kSquares, [](const Tensor& a) {
    const std::vector<Tensor> pairs = linalg::eig(a);
    CHECK(isNear(diagonal(matmul(adjoint(pairs[1]), pairs[1]), 0, -2, -1), weakFloat(1)));
    CHECK(isNear(matmul(a, pairs[1]), timesDiagonal(pairs[1], pairs[0])));
  });
}

TEST_CASE("a decomposition rounds alike on any number of threads") {
  const Tensor a = matrices({200, 200}, Type::Float64);
  const auto vectors = [&] { return linalg::svd(a, false)[0]; };
  const auto inverse = [&] { return linalg::inv(a); };
  CHECK(bytesOf(vectors()) == bytesOf(onOneThread(vectors)));
  CHECK(bytesOf(inverse()) == bytesOf(onOneThread(inverse)));
}

}  // namespace nd::test
