#include "kernels/gemm.h"

#include "kernels/gemm_packed.h"
#include "kernels/gemm_vector.h"

namespace nd::kernels {
namespace {

// Below this many multiplications, setting up a kernel takes longer than the sums.
constexpr double kTinyProduct = 256;

template <class T>
void multiplyPlainly(Product product) {
  for (Index row = 0; row < product.rows; ++row) {
    for (Index column = 0; column < product.columns; ++column) {
      const char* a = product.a.data + row * product.a.rowStride;
      const char* b = product.b.data + column * product.b.columnStride;
      char* c = product.c.data + row * product.c.rowStride + column * sizeof(T);
      T sum = product.accumulates ? loadItem<T>(c) : 0;
#pragma clang loop unroll(disable) vectorize(disable)
      for (Index level = 0; level < product.depth; ++level) {
        sum += loadItem<T>(a + level * product.a.columnStride) * loadItem<T>(b + level * product.b.rowStride);
      }
      storeItem(c, sum);
    }
  }
}

Plane turned(const Plane& plane) { return {plane.data, plane.columnStride, plane.rowStride}; }

template <class T>
void multiply(const Product& product) {
  const double multiplications =
      static_cast<double>(product.rows * product.columns) * static_cast<double>(product.depth);
  if (multiplications < kTinyProduct) return multiplyPlainly<T>(product);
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
  if (dtype == Type::Float32) return multiply<float>(product);
  if (dtype == Type::Float64) return multiply<double>(product);
  if (dtype.itemsize() == 4) return multiply<std::uint32_t>(product);
  multiply<std::uint64_t>(product);
}

}  // namespace nd::kernels
