#include "bindings/exports.h"
#include "ops/closeness.h"
#include "ops/copy.h"
#include "ops/creation.h"
#include "ops/hash.h"
#include "ops/indexing.h"
#include "ops/matmul.h"
#include "ops/selection.h"
#include "runtime/host.h"

namespace nd::bindings {
namespace {

// For JavaScript to copy the bytes from.
Tensor itemsInOrder(const Tensor& a, DType dtype) {
  announceBitsRead();
  return contiguous(a, dtype);
}

const Export kExports[] = {
    repeatable("get(a, *index)", getItems),
    repeatable("set(&a, index, value)", setItems),
    repeatable("where(condition, x, y)", where),
    repeatable("clip(a, min=null, max=null, out=null)", clip),
    repeatable("matmul(a, b, out=null, dtype=null)", matmul),
    exported("arrayEqual(a, b, equalNan=false)", arrayEqual),
    exported("allclose(a, b, rtol=1e-5, atol=1e-8, equalNan=false)", allclose),
    exported("hashCode(a)", hashCode),
    exported("contiguous(a, dtype)", itemsInOrder),
    exported("normalizeBools(a)", normalizeBools),
    exported("uninitialized(shape, dtypeId)", +[](const Shape& shape, int id) { return Tensor::empty(shape, DType::withId(id)); }),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
