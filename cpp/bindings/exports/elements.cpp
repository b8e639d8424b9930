#include "bindings/exports.h"
#include "ops/closeness.h"
#include "ops/copy.h"
#include "ops/creation.h"
#include "ops/hash.h"
#include "ops/indexing.h"
#include "ops/matmul.h"
#include "ops/selection.h"

namespace nd::bindings {
namespace {

const Export kExports[] = {
    repeatable("get(a, *index)", getItems),
    repeatable("set(a, index, value)", setItems),
    repeatable("where(condition, x, y)", where),
    repeatable("clip(a, min=null, max=null, out=null)", clip),
    repeatable("matmul(a, b, out=null, dtype=null)", matmul),
    exported("arrayEqual(a, b, equalNan=false)", arrayEqual),
    exported("allclose(a, b, rtol=1e-5, atol=1e-8, equalNan=false)", allclose),
    exported("hashCode(a)", hashCode),
    exported("contiguous(a, dtype)", static_cast<Tensor (*)(const Tensor&, DType)>(contiguous)),
    exported("normalizeBools(a)", normalizeBools),
    exported("uninitialized(shape, dtype)", Tensor::empty),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
