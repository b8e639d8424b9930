#include "bindings/exports.h"
#include "ops/common/literals.h"
#include "ops/elementwise/closeness.h"
#include "ops/linalg/chains.h"
#include "ops/linalg/decompositions.h"
#include "ops/linalg/least_squares.h"
#include "ops/linalg/norms.h"
#include "ops/linalg/polynomial_algebra.h"
#include "ops/linalg/polynomials.h"
#include "ops/linalg/solving.h"
#include "ops/products/products.h"
#include "ops/shape/axes.h"
#include "runtime/error.h"

namespace nd::bindings {
namespace {

using namespace linalg;

// An omitted rtol means NumPy's old tolerance, and null the Array API's. So its default is a third value: false.
Tensor pseudoInverse(const Tensor& a, const MaybeTensor& rcond, bool hermitian, const MaybeTensor& rtol) {
  const bool hasRtol = !rtol || rtol->dtype() != Type::Bool || anyTrue(*rtol);
  if (rcond && hasRtol) fail(ErrorKind::Value, "give either rcond or rtol, not both");
  return pinv(a, hasRtol ? rtol : rcond.value_or(weakFloat(1e-15)), hermitian);
}

// SciPy's `overwrite…` parameters allow a function to change its input. These never do, so they ignore them.
std::vector<Tensor> factors(const Tensor& a, bool permutesL, bool /*overwriteA*/, bool checksFinite, bool givesOrder) {
  return lu(checksFinite ? checkedFinite(a) : a, permutesL, givesOrder);
}

Tensor substitute(const Tensor& a, const Tensor& b, const std::variant<std::string, int>& transposition, bool isLower,
                  bool hasUnitDiagonal, bool /*overwriteB*/, bool checksFinite) {
  if (checksFinite) {
    checkedFinite(a);
    checkedFinite(b);
  }
  return solveTriangular(a, b, transposition, {isLower, hasUnitDiagonal});
}

const Export kExports[] = {
    exported("linalg.lu(a, permuteL=false, overwriteA=false, checkFinite=true, pIndices=false)", factors),
    exported("linalg.solveTriangular(a, b, trans=0, lower=false, unitDiagonal=false, overwriteB=false, "
             "checkFinite=true)",
             substitute),
    exported("linalg.expm(a)", expm),
    exported("linalg.solve(a, b)", solve),
    exported("linalg.inv(a)", inv),
    exported("linalg.det(a)", det),
    exported("linalg.slogdet(a)", slogdet),
    exported("linalg.tensorinv(a, ind=2)", tensorinv),
    exported("linalg.tensorsolve(a, b, axes=null)", tensorsolve),
    exported("linalg.cholesky(a, upper=false)", cholesky),
    exported(R"(linalg.qr(a, mode="reduced"))", qr),
    exported(
        "linalg.svd(a, fullMatrices=true, computeUv=true, hermitian=false)",
        +[](const Tensor& a, bool fullMatrices, bool withVectors, bool hermitian) {
          return withVectors ? OneOrSeveral(svd(a, fullMatrices, hermitian)) : svdvals(a, hermitian);
        }),
    exported(
        "linalg.svdvals(x)", +[](const Tensor& x) { return svdvals(x); }),
    exported(R"(linalg.eigh(a, UPLO="L"))", eigh),
    exported(R"(linalg.eigvalsh(a, UPLO="L"))", eigvalsh),
    exported("linalg.eig(a)", eig),
    exported("linalg.eigvals(a)", eigvals),
    exported("linalg.lstsq(a, b, rcond=null)", lstsq),
    exported("linalg.pinv(a, rcond=null, hermitian=false, rtol=false)", pseudoInverse),
    exported("linalg.matrixRank(a, tol=null, hermitian=false, rtol=null)", matrixRank),
    exported("linalg.norm(x, ord=null, axis=null, keepdims=false)", linalg::norm),
    exported("linalg.vectorNorm(x, axis=null, keepdims=false, ord=2)", vectorNorm),
    exported(R"(linalg.matrixNorm(x, keepdims=false, ord="fro"))", matrixNorm),
    exported("linalg.cond(x, p=null)", cond),
    exported("linalg.matrixPower(a, n)", matrixPower),
    exported("linalg.multiDot(arrays, out=null)", multiDot),
    // The Array API's forms, which work on the last axes.
    exported(
        "linalg.diagonal(x, offset=0)",
        +[](const Tensor& x, std::int64_t offset) { return diagonal(x, offset, -2, -1); }),
    exported(
        "linalg.trace(x, offset=0, dtype=null)",
        +[](const Tensor& x, std::int64_t offset, std::optional<DType> dtype) {
          return trace(x, offset, -2, -1, dtype);
        }),
    exported(
        "linalg.cross(x1, x2, axis=-1)",
        +[](const Tensor& a, const Tensor& b, int axis) { return cross(a, b, axis, axis, axis, axis); }),
    exported(
        "linalg.outer(x1, x2)",
        +[](const Tensor& a, const Tensor& b) {
          if (a.ndim() != 1 || b.ndim() != 1)
            fail(ErrorKind::Value, "both must be vectors, got shapes {} and {}", a.shape(), b.shape());
          return outer(a, b);
        }),
    repeatable("polyval(p, x)", polyval),
    exported("roots(p)", roots),
    exported("poly(seqOfZeros)", poly),
    exported("polyadd(a1, a2)", polyadd),
    exported("polysub(a1, a2)", polysub),
    exported("polymul(a1, a2)", polymul),
    exported("polydiv(u, v)", polydiv),
    exported("polyder(p, m=1)", polyder),
    exported("polyint(p, m=1, k=null)", polyint),
    exported("polyfit(x, y, deg, rcond=null, full=false, w=null, cov=false)", polyfit),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
