#include "kernels/gemm/gemm.h"

#include "kernels/gemm/packed.h"
#include "kernels/gemm/small.h"
#include "kernels/gemm/vector.h"

namespace nd::kernels {
namespace {

Plane turned(const Plane& plane) { return {plane.data, plane.columnStride, plane.rowStride}; }

template <class T>
void multiply(const Product& product) {
  if (product.columns == 1 && VectorProduct<T>::run(product)) return;
  if (product.rows == 1) {
    const Product transposed = {turned(product.b), turned(product.a),  turned(product.c), product.columns, 1,
                                product.depth,     product.accumulates};
    if (VectorProduct<T>::run(transposed)) return;
  }
  PackedProduct<T>::run(product);
}

}  // namespace

void multiplyMatrices(DType dtype, const Product& product) {
  if (isSmallProduct(dtype, product)) return multiplySmallMatrices(dtype, product);
  if (dtype == Type::Float32) return multiply<float>(product);
  if (dtype == Type::Float64) return multiply<double>(product);
  if (dtype.itemsize() == 4) return multiply<std::uint32_t>(product);
  multiply<std::uint64_t>(product);
}

}  // namespace nd::kernels
