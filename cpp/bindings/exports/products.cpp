#include "ops/products/products.h"
#include "bindings/exports.h"
#include "ops/products/distances.h"
#include "ops/products/einsum.h"
#include "ops/products/matmul.h"

namespace nd::bindings {
namespace {

const Export kExports[] = {
    repeatable("matmul(a, b, out=null, dtype=null)", matmul),
    repeatable("dot(a, b, out=null)", dot),
    exported("vdot(a, b)", vdot),
    repeatable("inner(a, b)", inner),
    repeatable("outer(a, b, out=null)", outer),
    repeatable("kron(a, b)", kron),
    repeatable("cross(a, b, axisa=-1, axisb=-1, axisc=-1, axis=null)", cross),
    exported("trace(a, offset=0, axis1=0, axis2=1, dtype=null, out=null)", trace),
    repeatable("tensordot(a, b, axes=2)", tensordot),
    repeatable("vecdot(x1, x2, out=null, axis=-1, dtype=null, keepdims=false)", vecdot),
    repeatable("matvec(x1, x2, out=null, dtype=null)", matvec),
    repeatable("vecmat(x1, x2, out=null, dtype=null)", vecmat),
    // The contractions are always ordered, whatever `optimize` says.
    repeatable(
        R"(einsum(subscripts, *operands, out=null, dtype=null, casting="safe", optimize=true))",
        +[](const std::string& subscripts, const std::vector<Tensor>& operands, const MaybeTensor& out,
            std::optional<DType> dtype, Casting casting, const std::variant<std::string, bool>& /*optimize*/) {
          return einsum(subscripts, operands, out, dtype, casting);
        }),
    // For ndwasm/spatial.
    exported("distances.between(XA, XB, metric, out=null)", cdist),
    exported("distances.within(X, metric, out=null)", pdist),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
