#include "ops/products/matmul.h"

#include "iter/walk.h"
#include "kernels/gemm/small.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/ufunc.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

// Narrow integers and bools compute in int32: a wrapped sum has the same low bits, and a count cannot wrap to zero.
DType workingType(DType dtype) { return dtype.isInexact() || dtype.itemsize() >= 4 ? dtype.widened() : Type::Int32; }

Plane matrixAt(char* data, const Tensor& stack) {
  return {data, stack.stride(stack.ndim() - 2), stack.strides().back()};
}

// All three are real and have the same number of axes.
void multiplyStacks(const Tensor& c, const Tensor& a, const Tensor& b) {
  const int rowAxis = c.ndim() - 2;
  const Index rows = c.shape(rowAxis);
  const Index columns = c.shape().back();
  const Index depth = a.shape().back();
  const double work = static_cast<double>(rows * columns) * static_cast<double>(depth) / 4 + 32;
  const auto productAt = [&](const Addresses& at) {
    return kernels::Product{matrixAt(at[1], a), matrixAt(at[2], b), matrixAt(at[0], c), rows, columns, depth};
  };
  const AxisSet matrixAxes = AxisSet().set(rowAxis).set(rowAxis + 1);
  if (kernels::isSmallProduct(c.dtype(), productAt({}))) {
    // Each tile of the product is taken through a whole batch, so a batch must fit the first-level cache.
    constexpr Index kBatchBytes = 16384;
    Walk walk(c.shape(), {&c, &a, &b}, ~matrixAxes);
    walk.cutInOrder(std::max<Index>(1, kBatchBytes / ((rows + columns) * depth + rows * columns) / c.itemsize()));
    return walk.forEachTile(work, [&](const Tile& tile) {
      const Plane planes[] = {walk.plane(tile, 0, c.data()), walk.plane(tile, 1, a.data()),
                              walk.plane(tile, 2, b.data())};
      for (Index row = 0; row < tile.extent.rows; ++row) {
        const auto start = [&](int operand) { return planes[operand].data + row * planes[operand].rowStride; };
        kernels::multiplySmallMatrices(
            c.dtype(), productAt({start(0), start(1), start(2)}),
            {tile.extent.columns, planes[1].columnStride, planes[2].columnStride, planes[0].columnStride});
      }
    });
  }
  // A few large products share the threads one after the other; many take a thread each.
  const bool splitsEach = c.size() / (rows * columns) < 16 && work > 8 * kTaskWork;
  forEachOuter({&c, &a, &b}, matrixAxes, splitsEach ? 0 : work,
               [&](const Addresses& at) { kernels::multiplyMatrices(c.dtype(), productAt(at)); });
}

// A contiguous complex stack as a real one with twice the columns.
Tensor interleaved(const Tensor& z) {
  Shape shape = z.shape();
  shape[shape.size() - 1] *= 2;
  return real(z).view(shape, contiguousStrides(shape, z.itemsize() / 2));
}

// (x + iy) b = x b + i (y b). The two real products need a temporary of c's size, and none of b's.
void multiplyByParts(const Tensor& c, const Tensor& a, const Tensor& b) {
  const Tensor right = interleaved(contiguous(b));
  const Tensor second = Tensor::empty(c.shape(), c.dtype());
  multiplyStacks(interleaved(c), real(a), right);
  multiplyStacks(interleaved(second), imag(a), right);
  applyInto<"subtract">(real(c), real(c), imag(second));
  applyInto<"add">(imag(c), imag(c), real(second));
}

// A row (x, y) times the block [[re, im], [-im, re]] is (x + iy)(re + i im), so one real product does the work.
void multiplyComplexStacks(const Tensor& c, const Tensor& a, const Tensor& b) {
  const int rowAxis = b.ndim() - 2;
  const Index depth = b.shape(rowAxis);
  if (std::min(depth, b.shape().back()) > 8 * a.shape(rowAxis)) return multiplyByParts(c, a, b);
  Shape shape = b.shape();
  shape[rowAxis] *= 2;
  const Tensor blocks = Tensor::empty(shape, b.dtype());
  const Tensor turned = blocks.sliced(rowAxis, 1, depth, 2);
  assign(blocks.sliced(rowAxis, 0, depth, 2), b);
  applyInto<"negative">(real(turned), imag(b));
  assign(imag(turned), real(b));
  multiplyStacks(interleaved(c), interleaved(contiguous(a)), interleaved(blocks));
}

Tensor withLeadingAxes(Tensor a, int ndim) {
  while (a.ndim() < ndim) a = a.expanded(0);
  return a;
}

Shape batchOf(const Tensor& stack) { return stack.shape().slice(0, stack.ndim() - 2); }

Tensor product(const Tensor& a, const Tensor& b) {
  Shape shape = broadcastShapes(batchOf(a), batchOf(b));
  shape.append({a.shape(a.ndim() - 2), b.shape().back()});
  if (a.shape().back() == 0) return zeros(shape, a.dtype());
  Tensor c = Tensor::empty(shape, a.dtype());
  if (c.size() == 0) return c;
  const auto multiply = a.dtype().isComplex() ? multiplyComplexStacks : multiplyStacks;
  if (b.ndim() == 2 && a.isContiguous()) {
    // One tall product packs b once, where a stack of them would pack it for each.
    multiply(reshape(c, {-1, shape.back()}), reshape(a, {-1, a.shape().back()}), b);
  } else {
    multiply(c, withLeadingAxes(a, c.ndim()), withLeadingAxes(b, c.ndim()));
  }
  return c;
}

// Whether a kernel can take the operand as it is. A complex one must be too small to repay the trip through real ones.
bool isReady(const Tensor& a, DType dtype) {
  constexpr Index kMostComplexItems = 64;
  return a.ndim() <= 2 && a.size() > 0 && a.dtype() == dtype && dtype == workingType(dtype) &&
         (!dtype.isComplex() || a.size() <= kMostComplexItems);
}

// Of two ready matrices or vectors. It makes no views, which would be most of the time of a small product.
Tensor singleProduct(const Tensor& a, const Tensor& b) {
  const Index rows = a.ndim() == 2 ? a.shape(0) : 1;
  const Index columns = b.ndim() == 2 ? b.shape(1) : 1;
  Shape shape;
  if (a.ndim() == 2) shape.append(rows);
  if (b.ndim() == 2) shape.append(columns);
  Tensor c = Tensor::empty(shape, a.dtype());
  const Plane left = {a.data(), a.ndim() == 2 ? a.stride(0) : 0, a.strides().back()};
  const Plane right = {b.data(), b.stride(0), b.ndim() == 2 ? b.stride(1) : 0};
  const auto multiply = c.dtype().isComplex() ? kernels::multiplySmallComplexMatrices : kernels::multiplyMatrices;
  multiply(c.dtype(), {left, right, flatPlane(c.data(), {rows, columns}, c.itemsize()), rows, columns, b.shape(0)});
  return c;
}

}  // namespace

Tensor matmul(const Tensor& a, const Tensor& b, const MaybeTensor& out, std::optional<DType> dtype) {
  if (a.ndim() == 0 || b.ndim() == 0)
    fail(ErrorKind::Value, "shapes {} and {}: a scalar is not a matrix", a.shape(), b.shape());
  if (a.shape().back() != b.shape(std::max(0, b.ndim() - 2))) {
    fail(ErrorKind::Value, "shapes {} and {} are not aligned: their inner lengths differ", a.shape(), b.shape());
  }
  const DType type = dtype ? *dtype : promoteTypes(a.dtype(), b.dtype());
  requireNumeric(type);
  if (isReady(a, type) && isReady(b, type)) return deliver(singleProduct(a, b), out);
  const auto operand = [&](const Tensor& tensor, int vectorAxis) {
    requireCast(tensor.dtype(), type, Casting::SameKind);
    const Tensor matrix = tensor.ndim() == 1 ? tensor.expanded(vectorAxis) : tensor;
    return converted(canCast(tensor.dtype(), type) ? matrix : astype(matrix, type), workingType(type));
  };
  const Tensor c = product(operand(a, 0), operand(b, 1));
  AxisSet added;
  added[c.ndim() - 2] = a.ndim() == 1;
  added[c.ndim() - 1] = b.ndim() == 1;
  return deliver(converted(withoutAxes(c, added), type), out);
}

}  // namespace nd
