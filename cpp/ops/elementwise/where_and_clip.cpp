#include "ops/elementwise/where_and_clip.h"

#include <array>

#include "iter/map.h"
#include "kernels/elementwise/bitwise.h"
#include "kernels/elementwise/cast.h"
#include "kernels/elementwise/make_loops.h"
#include "kernels/ordering.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/ufunc.h"
#include "ops/indexing/get_and_set.h"
#include "ops/nonnumeric/conversion.h"

namespace nd {
namespace {

std::optional<DType> unsignedOfSize(Index itemsize) {
  for (const DType dtype : {Type::UInt8, Type::UInt16, Type::UInt32, Type::UInt64}) {
    if (dtype.itemsize() == itemsize) return dtype;
  }
  return std::nullopt;
}

// The result may be `no` itself, and overlaps nothing else.
void select(const Tensor& result, const Tensor& mask, const Tensor& yes, const Tensor& no) {
  static constexpr kernels::Loops kSelect = kernels::ternary<kernels::Select>(kUnsigned);
  const DType dtype = result.dtype();
  const Shape& shape = result.shape();
  const std::optional<DType> bits = unsignedOfSize(dtype.itemsize());
  if (!bits) {
    const std::vector<IndexPart> chosen = {mask.broadcast(shape)};
    assign(result, no);
    setItems(result, chosen, getItems(converted(yes, dtype).broadcast(shape), chosen));
    return;
  }
  const Tensor yesBits = converted(yes, dtype).reinterpreted(*bits);
  const Tensor noBits = converted(no, dtype).reinterpreted(*bits);
  const Tensor resultBits = result.reinterpreted(*bits);
  const Tensor* const operands[] = {&mask, &yesBits, &noBits, &resultBits};
  const std::array types = {*bits, *bits, *bits, *bits};
  mapElements({kSelect[*bits].loop, types, kernels::castItems}, operands);
}

}  // namespace

Tensor where(const Tensor& condition, const Tensor& yes, const Tensor& no) {
  Promotion promotion;
  promotion.add(typeBeside(yes, no.dtype()), yes.weak());
  promotion.add(typeBeside(no, yes.dtype()), no.weak());
  const DType dtype = promotion.result();
  const Shape shape = broadcastShapes(broadcastShapes(condition.shape(), yes.shape()), no.shape());
  const Tensor mask = converted(condition, Type::Bool);
  const Tensor* const inputs[] = {&mask, &yes, &no};
  Tensor result = emptyFollowing(shape, dtype, inputs);
  select(result, mask, yes, no);
  return result;
}

void copyWhere(const Tensor& target, const Tensor& source, const Tensor& mask) {
  requireWritable(target);
  const auto apart = [&](const Tensor& input, DType dtype) {
    return (mayOverlap(input, target) ? astype(input, dtype) : converted(input, dtype)).broadcast(target.shape());
  };
  select(target, apart(mask, Type::Bool), apart(source, target.dtype()), target);
}

Tensor clip(const Tensor& a, const MaybeTensor& min, const MaybeTensor& max, const MaybeTensor& out) {
  static constexpr Ufunc kClip = {"clip", kernels::ternary<kernels::Clip>(kBools + kNumbers)};
  // A bound beyond the range of the dtype clips nothing, rather than overflowing.
  const bool hasMin = min && sideOutOfRange(*min, a.dtype()) >= 0;
  const bool hasMax = max && sideOutOfRange(*max, a.dtype()) <= 0;
  const Tensor strong = converted(a, a.dtype());
  std::vector<const Tensor*> operands = {&strong};
  if (hasMin) operands.push_back(&*min);
  if (hasMax) operands.push_back(&*max);
  const Ufunc& function = hasMin && hasMax ? kClip
                          : hasMin         ? ufunc<"maximum">()
                          : hasMax         ? ufunc<"minimum">()
                                           : ufunc<"positive">();
  return apply(function, {operands, out ? &*out : nullptr});
}

}  // namespace nd
