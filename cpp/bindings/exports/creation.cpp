#include "bindings/exports.h"
#include "core/limits.h"
#include "iter/map.h"
#include "ops/creation/copy.h"
#include "ops/creation/dtype_queries.h"
#include "ops/creation/filling.h"
#include "ops/creation/from_text.h"
#include "ops/creation/grids.h"
#include "ops/creation/matrices.h"
#include "ops/creation/ranges.h"
#include "ops/creation/scalar_types.h"
#include "ops/creation/time_ranges.h"
#include "ops/elementwise/closeness.h"
#include "ops/elementwise/masked.h"
#include "ops/nonnumeric/conversion.h"
#include "ops/shape/dtype_views.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd::bindings {
namespace {

using MaybeDType = std::optional<DType>;
using MaybeShape = std::optional<Shape>;

using MaybeName = std::optional<std::string>;

Order cOrF(const MaybeName& order) {
  if (!order || order == "C") return Order::C;
  if (order != "F") fail(ErrorKind::Value, "order must be 'C' or 'F', got '{}'", *order);
  return Order::F;
}

Tensor newZeros(const Shape& shape, DType dtype, const MaybeName& order) {
  return cleared(emptyInOrder(shape, dtype, cOrF(order)));
}

Tensor newFull(const Shape& shape, const Tensor& value, MaybeDType dtype, const MaybeName& order) {
  const DType type = dtype.value_or(value.dtype());
  return filled(emptyInOrder(shape, type.isTime() ? completedType(type, value) : type, cOrF(order)), value);
}

Tensor likeOf(const Tensor& a, MaybeDType dtype, const MaybeShape& shape, const MaybeName& order) {
  const Order layout = order ? orderNamed(*order, a) : Order::Keep;
  Tensor result = emptyInOrder(shape.value_or(a.shape()), dtype.value_or(a.dtype()), layout);
  if (layout != Order::Keep || result.ndim() != a.ndim() || a.isContiguous()) return result;
  const Tensor* const model[] = {&a};
  return emptyFollowing(result.shape(), result.dtype(), model);
}

Tensor zerosLike(const Tensor& a, MaybeDType dtype, const MaybeShape& shape, const MaybeName& order) {
  return cleared(likeOf(a, dtype, shape, order));
}

Tensor fullLike(const Tensor& a, const Tensor& value, MaybeDType dtype, const MaybeShape& shape,
                const MaybeName& order) {
  return filled(likeOf(a, dtype, shape, order), value);
}

Tensor one() { return Tensor::scalar(std::int8_t{1}); }

// The one place where a dtype can be big-endian: the bytes are swapped as they are copied.
Tensor readBuffer(const Tensor& bytes, const std::variant<std::string, DType>& dtype, std::int64_t count,
                  std::int64_t offset) {
  const std::string* name = std::get_if<std::string>(&dtype);
  if (name == nullptr) return frombuffer(bytes, *std::get_if<DType>(&dtype), count, offset);
  const bool isBigEndian = name->starts_with('>');
  return frombuffer(bytes, DType::named(isBigEndian ? '<' + name->substr(1) : *name), count, offset, isBigEndian);
}

Tensor anyRange(const Tensor& start, const MaybeTensor& stop, const MaybeTensor& step, MaybeDType dtype) {
  bool hasTimes = dtype && dtype->isTime();
  for (const Tensor* bound : {&start, pointerTo(stop), pointerTo(step)}) {
    if (bound != nullptr && bound->ndim() > 0) fail(ErrorKind::Type, "start, stop and step must be scalars");
    hasTimes = hasTimes || (bound != nullptr && bound->dtype().isTime());
  }
  return (hasTimes ? timeRange : arange)(start, stop, step, dtype);
}

Tensor arrayOf(const Tensor& source, MaybeDType dtype, std::optional<bool> copies, const std::string& order,
               int ndmin) {
  const DType type = !dtype ? source.dtype() : dtype->isNumeric() ? *dtype : completedType(*dtype, source);
  const Order layout = orderNamed(order, source);
  const bool isUsable = type == source.dtype() &&
                        (layout == Order::Keep || (layout == Order::C ? source : reversedAxes(source)).isContiguous());
  if (copies == false && (!isUsable || source.isTemporary())) fail(ErrorKind::Value, "cannot avoid a copy");
  Tensor result = isUsable && (copies != true || source.isTemporary()) ? source : astype(source, type, layout);
  while (result.ndim() < ndmin) result = result.expanded(0);
  return result;
}

std::variant<Tensor, std::vector<Tensor>> gridIndices(const Shape& shape, DType dtype, bool sparse) {
  std::vector<Tensor> vectors;
  if (!sparse) checkedCount(shape, dtype.itemsize());
  for (const Index length : shape) vectors.push_back(iota(length, dtype));
  if (sparse) return openGrid(vectors);
  return denseGrid(vectors, dtype);
}

// The items in C order, for JavaScript to copy as bytes. Bytes show the sign of a NaN, so the host is told.
Tensor itemsInOrder(const Tensor& a, DType dtype) {
  announceBitsRead();
  return contiguous(a, dtype);
}

const Export kExports[] = {
    repeatable(R"(array(object, dtype=null, copy=true, order="K", ndmin=0))", arrayOf),
    repeatable(
        R"(asarray(a, dtype=null, order="K", copy=null))",
        +[](const Tensor& a, MaybeDType dtype, const std::string& order, std::optional<bool> copies) {
          return arrayOf(a, dtype, copies, order, 0);
        }),
    repeatable(
        "ascontiguousarray(a, dtype=null)",
        +[](const Tensor& a, MaybeDType dtype) { return arrayOf(a, dtype, {}, "C", 1); }),
    exported(
        "asfortranarray(a, dtype=null)",
        +[](const Tensor& a, MaybeDType dtype) { return arrayOf(a, dtype, {}, "F", 1); }),
    exported(
        R"(asarrayChkfinite(a, dtype=null, order="K"))",
        +[](const Tensor& a, MaybeDType dtype, const std::string& order) {
          return checkedFinite(arrayOf(a, dtype, {}, order, 0));
        }),
    repeatable(
        R"(copy(a, order="C"))",
        +[](const Tensor& a, const std::string& order) { return copy(a, orderNamed(order, a)); }),
    repeatable(
        R"(astype(a, dtype, order="K", casting="unsafe", copy=true))",
        +[](const Tensor& a, DType dtype, const std::string& order, Casting casting, bool copies) {
          requireCast(a.dtype(), dtype, casting);
          return arrayOf(a, dtype, copies ? std::optional(true) : std::nullopt, order, 0);
        }),
    exported("view(a, dtype=null)", viewAs),
    exported(R"(frombuffer(buffer, dtype="float64", count=-1, offset=0))", readBuffer),
    exported(R"(fromstring(string, dtype="float64", count=-1, sep=""))", fromstring),
    // Stale bytes would show other tensors' data, and need not be valid bools, so `empty` clears them too.
    repeatable(R"(empty(shape, dtype="float64", order=null))", newZeros),
    repeatable(R"(zeros(shape, dtype="float64", order=null))", newZeros),
    repeatable(
        R"(ones(shape, dtype="float64", order=null))",
        +[](const Shape& shape, DType dtype, const MaybeName& order) { return newFull(shape, one(), dtype, order); }),
    repeatable("full(shape, fillValue, dtype=null, order=null)", newFull),
    repeatable("emptyLike(a, dtype=null, shape=null, order=null)", zerosLike),
    repeatable("zerosLike(a, dtype=null, shape=null, order=null)", zerosLike),
    repeatable(
        "onesLike(a, dtype=null, shape=null, order=null)",
        +[](const Tensor& a, MaybeDType dtype, const MaybeShape& shape, const MaybeName& order) {
          return fullLike(a, one(), dtype, shape, order);
        }),
    repeatable("fullLike(a, fillValue, dtype=null, shape=null, order=null)", fullLike),
    repeatable(
        R"(eye(n, m=null, k=0, dtype="float64", order=null))",
        +[](std::int64_t rows, std::optional<std::int64_t> columns, AnyInteger offset, DType dtype,
            const MaybeName& order) { return eye(rows, columns, offset, dtype, cOrF(order)); }),
    repeatable("arange(start, stop=null, step=null, dtype=null)", anyRange),
    repeatable(
        "linspace(start, stop, num=50, endpoint=true, retstep=false, dtype=null, axis=0)",
        +[](const Tensor& start, const Tensor& stop, std::int64_t count, bool endpoint, bool retstep, MaybeDType dtype,
            int axis) -> std::variant<Tensor, std::pair<Tensor, Tensor>> {
          std::pair<Tensor, Tensor> both = linspace(start, stop, count, endpoint, dtype, axis);
          if (retstep) return both;
          return both.first;
        }),
    repeatable(
        R"(identity(n, dtype="float64"))", +[](std::int64_t n, DType dtype) { return eye(n, n, 0, dtype); }),
    repeatable("diag(v, k=0)", diag),
    repeatable(
        "diagflat(v, k=0)", +[](const Tensor& v, std::int64_t k) { return diag(ravel(v), k); }),
    repeatable(R"(tri(n, m=null, k=0, dtype="float64"))", tri),
    repeatable("tril(m, k=0)", tril),
    repeatable("triu(m, k=0)", triu),
    repeatable("trilIndices(n, k=0, m=null)", trilIndices),
    repeatable("triuIndices(n, k=0, m=null)", triuIndices),
    exported("diagIndices(n, ndim=2)", diagIndices),
    repeatable("vander(x, n=null, increasing=false)", vander),
    exported("logspace(start, stop, num=50, endpoint=true, base=10, dtype=null, axis=0)", logspace),
    exported("geomspace(start, stop, num=50, endpoint=true, dtype=null, axis=0)", geomspace),
    repeatable(R"(meshgrid(*vectors, copy=true, sparse=false, indexing="xy"))", meshgrid),
    repeatable(R"(indices(dimensions, dtype="int32", sparse=false))", gridIndices),
    exported("ix(*selections)", crossIndex),
    exported("openGrid(vectors)", openGrid),
    exported("denseGrid(vectors, dtype)", denseGrid),
    exported(
        "dtypeWithId(id)",
        +[](int id) {
          const DType dtype = DType::withId(id);
          return std::tuple(dtype, dtype.itemsize(), dtype.isNumeric());
        }),
    exported(
        "dtypeId(dtype)", +[](DType dtype) { return dtype.id(); }),
    exported(R"(canCast(from, to, casting="safe"))", canCast),
    exported("promoteTypes(a, b)", promoteTypes),
    exported("resultType(*operands)", resultTypeOf),
    exported("isdtype(dtype, kind)", isdtype),
    exported("issubdtype(arg1, arg2)", issubdtype),
    exported("minScalarType(a)", minScalarType),
    exported(
        "finfo(dtype)",
        +[](DType dtype) {
          const auto [real, bits, eps, max, smallestNormal, smallestSubnormal, resolution] = floatLimits(dtype);
          return std::tuple(real, bits, eps, max, smallestNormal, smallestSubnormal, resolution);
        }),
    exported(
        "iinfo(dtype)",
        +[](DType dtype) {
          const auto [bits, min, max] = integerLimits(dtype);
          return std::tuple(dtype, bits, min, max);
        }),
    exported("contiguous(a, dtype)", itemsInOrder),
    exported("normalizeBools(a)", normalizeBools),
    exported(
        "uninitialized(shape, dtypeId)",
        +[](const Shape& shape, int id) { return Tensor::empty(shape, DType::withId(id)); }),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
