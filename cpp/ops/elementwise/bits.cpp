#include "ops/elementwise/bits.h"

#include <algorithm>

#include "kernels/elementwise/bit_packing.h"
#include "ops/common/integers.h"
#include "ops/creation/copy.h"
#include "ops/creation/filling.h"
#include "ops/shape/axes.h"
#include "runtime/error.h"

namespace nd {
namespace {

kernels::BitOrder bitOrderNamed(const std::string& name) {
  if (name != "big" && name != "little") fail(ErrorKind::Value, "bitorder must be 'big' or 'little', got '{}'", name);
  return name == "big" ? kernels::BitOrder::Big : kernels::BitOrder::Little;
}

Shape withLastLength(Shape shape, std::int64_t length) {
  shape[shape.size() - 1] = checkedLength(length);
  return shape;
}

// In C order, with the last axis cut, or filled up with zeros, to a length.
Tensor fitted(const Tensor& a, std::int64_t length) {
  const int last = a.ndim() - 1;
  if (length == a.shape(last)) return contiguous(a);
  Tensor result = zeros(withLastLength(a.shape(), length), a.dtype());
  const Index shared = std::min(a.shape(last), result.shape(last));
  assign(result.sliced(last, 0, shared), a.sliced(last, 0, shared));
  return result;
}

}  // namespace

Tensor packbits(const Tensor& a, std::optional<int> axis, const std::string& order) {
  const kernels::BitOrder bitOrder = bitOrderNamed(order);
  if (!a.dtype().isBoolOrInteger() && !countsAsIntegers(a))
    fail(ErrorKind::Type, "needs bools or integers, got {}", a.dtype());
  const auto [source, along] = flatOrAlong(converted(a, Type::Bool), axis);
  const int last = source.ndim() - 1;
  const Index bytes = divideRoundingUp(source.shape(along), 8);
  const Tensor flags = fitted(source.moved(along, last), std::int64_t{bytes} * 8);
  const Tensor packed = Tensor::empty(withLastLength(flags.shape(), bytes), Type::UInt8);
  kernels::packBits(flags.data(), packed.data(), packed.size(), bitOrder);
  return contiguous(packed.moved(last, along));
}

Tensor unpackbits(const Tensor& a, std::optional<int> axis, std::optional<std::int64_t> count,
                  const std::string& order) {
  const kernels::BitOrder bitOrder = bitOrderNamed(order);
  if (a.dtype() != Type::UInt8 && !countsAsIntegers(a)) fail(ErrorKind::Type, "needs uint8, got {}", a.dtype());
  const auto [source, along] = flatOrAlong(converted(a, Type::UInt8), axis);
  const int last = source.ndim() - 1;
  const std::int64_t available = std::int64_t{source.shape(along)} * 8;
  const std::int64_t wanted = !count ? available : *count < 0 ? available + *count : *count;
  if (wanted < 0)
    fail(ErrorKind::Value, "count {} leaves off more than the {} bits there are", wanted - available, available);
  const Tensor packed = contiguous(source.moved(along, last));
  const Tensor bits = Tensor::empty(withLastLength(packed.shape(), available), Type::UInt8);
  kernels::unpackBits(packed.data(), bits.data(), packed.size(), bitOrder);
  return contiguous(fitted(bits, wanted).moved(last, along));
}

}  // namespace nd
