#include "kernels/gemm/gemm.h"

#include "kernels/gemm/packed.h"
#include "kernels/gemm/small.h"
#include "kernels/gemm/vector.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

// Whether b is a's own transpose.
bool isSymmetric(const Product& product) {
  const Plane& a = product.a;
  const Plane& b = product.b;
  return a.data == b.data && a.rowStride == b.columnStride && a.columnStride == b.rowStride &&
         product.rows == product.columns && product.update == Update::Replace;
}

// Copies the upper triangle of a square matrix to the lower one.
void mirror(const Plane& square, Index size, Index itemsize) {
  if (size == 1) return;
  const Index half = size / 2;
  copyPlane(shifted(square, half, 0), turned(shifted(square, 0, half)), {size - half, half}, itemsize);
  mirror(shifted(square, half, half), size - half, itemsize);
  mirror(square, half, itemsize);
}

template <class T>
void multiply(Product product) {
  if (product.columns == 1 && VectorProduct<T>::run(product)) return;
  if (product.rows == 1) {
    const Product transposed = {turned(product.b), turned(product.a), turned(product.c), product.columns, 1,
                                product.depth,     product.update};
    if (VectorProduct<T>::run(transposed)) return;
  }
  // Two columns, as in a complex matrix times a vector, would leave most of each tile empty.
  if (product.columns == 2 && product.depth >= 64 && product.a.columnStride == sizeof(T)) {
    for (const Index column : {0, 1}) VectorProduct<T>::run(product.someColumns(column, 1));
    return;
  }
  // With less depth, computing the lower triangle is as quick as copying it.
  const bool mirrors = product.depth >= 32 && isSymmetric(product);
  if (mirrors) product.firstDiagonal = 0;
  PackedProduct<T>::run(product);
  if (mirrors) mirror(product.c, product.rows, sizeof(T));
}

}  // namespace

void multiplyMatrices(DType dtype, const Product& product) {
  if (isSmallProduct(dtype, product)) {
    notedWork() += static_cast<double>(product.rows * product.columns * product.depth) / 4;
    return multiplySmallMatrices(dtype, product);
  }
  if (dtype == Type::Float32) return multiply<float>(product);
  if (dtype == Type::Float64) return multiply<double>(product);
  if (dtype.itemsize() == 4) return multiply<std::uint32_t>(product);
  multiply<std::uint64_t>(product);
}

}  // namespace nd::kernels
