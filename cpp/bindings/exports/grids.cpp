#include "ops/grids.h"
#include "bindings/exports.h"
#include "ops/creation.h"
#include "ops/matrices.h"
#include "ops/ranges.h"
#include "ops/views.h"

namespace nd::bindings {
namespace {

std::variant<Tensor, std::vector<Tensor>> gridIndices(const Shape& shape, DType dtype, bool sparse) {
  std::vector<Tensor> vectors;
  if (!sparse) checkedCount(shape, dtype.itemsize());
  for (const Index length : shape) vectors.push_back(iota(length, dtype));
  if (sparse) return openGrid(vectors);
  return denseGrid(vectors, dtype);
}

const Export kExports[] = {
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
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
