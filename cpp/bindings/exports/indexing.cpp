#include "bindings/exports.h"
#include "ops/indexing/get_and_set.h"
#include "ops/indexing/put.h"
#include "ops/indexing/take.h"
#include "runtime/error.h"

namespace nd::bindings {

template <>
struct Argument<IndexMode> : Accepting<kNeverTensor, Tag::String> {
  static IndexMode read(Reader& reader) { return indexModeNamed(Argument<std::string>::read(reader)); }
};

namespace {

Order rowsOrColumnsFirst(const std::string& name) {
  if (name != "C" && name != "F") fail(ErrorKind::Value, "order must be 'C' or 'F', got '{}'", name);
  return name == "C" ? Order::C : Order::F;
}

const Export kExports[] = {
    repeatable("get(a, *index)", getItems),
    repeatable("set(&a, index, value)", setItems),
    repeatable(R"(take(a, indices, axis=null, out=null, mode="raise"))", take),
    repeatable("takeAlongAxis(arr, indices, axis=-1)", takeAlongAxis),
    repeatable("compress(condition, a, axis=null, out=null)", compress),
    repeatable("extract(condition, arr)", extract),
    repeatable(R"(choose(a, choices, out=null, mode="raise"))", choose),
    repeatable("select(condlist, choicelist, default=0)", select),
    exported(R"(put(&a, ind, v, mode="raise"))", put),
    exported("putAlongAxis(&arr, indices, values, axis)", putAlongAxis),
    exported("putmask(&a, mask, values)", putmask),
    exported("place(&arr, mask, vals)", place),
    exported(R"(copyto(&dst, src, casting="same_kind", where=null))", copyto),
    exported("fillDiagonal(&a, val, wrap=false)", fillDiagonal),
    repeatable("nonzero(a)", nonzero),
    repeatable("flatnonzero(a)", flatnonzero),
    repeatable("argwhere(a)", argwhere),
    exported("countNonzero(a, axis=null, keepdims=false)", countNonzero),
    exported(
        R"(ravelMultiIndex(multiIndex, dims, mode="raise", order="C"))",
        +[](const std::vector<Tensor>& coordinates, const Shape& shape, const std::vector<IndexMode>& modes,
            const std::string& order) {
          return ravelMultiIndex(coordinates, shape, modes, rowsOrColumnsFirst(order));
        }),
    exported(
        R"(unravelIndex(indices, shape, order="C"))",
        +[](const Tensor& indices, const Shape& shape, const std::string& order) {
          return unravelIndex(indices, shape, rowsOrColumnsFirst(order));
        }),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
