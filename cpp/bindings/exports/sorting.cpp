#include "ops/sorting.h"
#include "bindings/exports.h"
#include "ops/copy.h"
#include "ops/searching.h"
#include "runtime/error.h"

namespace nd::bindings {
namespace {

using FieldNames = std::optional<std::vector<std::string>>;

void sortInPlace(const Tensor& a, const SortOptions& options) {
  requireWritable(a);
  if (!options.axis) fail(ErrorKind::Type, "axis must be an integer to sort in place");
  assign(a, sort(a, options));
}

// One stable sort serves every kind.
template <auto kMethod>
auto sorting(const Tensor& a, std::optional<int> axis, const std::optional<std::string>& kind, const FieldNames& order,
             std::optional<bool> stable, std::optional<bool> descending) {
  if (kind && (stable || descending)) fail(ErrorKind::Value, "give either kind or stable and descending, not both");
  if (kind && kind != "quicksort" && kind != "mergesort" && kind != "heapsort" && kind != "stable")
    fail(ErrorKind::Value, "kind must be 'quicksort', 'mergesort', 'heapsort' or 'stable', got '{}'", *kind);
  return kMethod(a, {axis, descending.value_or(false), order});
}

template <auto kMethod>
auto partitioning(const Tensor& a, const std::vector<std::int64_t>& kth, std::optional<int> axis,
                  const std::string& kind, const FieldNames& order) {
  if (kind != "introselect") fail(ErrorKind::Value, "kind must be 'introselect', got '{}'", kind);
  return kMethod(a, {axis, false, order, kth});
}

const Export kExports[] = {
    exported("sort(a, axis=-1, kind=null, order=null, stable=null, descending=null)", sorting<sort>),
    exported("argsort(a, axis=-1, kind=null, order=null, stable=null, descending=null)", sorting<argsort>),
    exported("Tensor.sort(&a, axis=-1, kind=null, order=null, stable=null, descending=null)", sorting<sortInPlace>),
    exported(R"(partition(a, kth, axis=-1, kind="introselect", order=null))", partitioning<sort>),
    exported(R"(argpartition(a, kth, axis=-1, kind="introselect", order=null))", partitioning<argsort>),
    exported(R"(Tensor.partition(&a, kth, axis=-1, kind="introselect", order=null))", partitioning<sortInPlace>),
    exported("lexsort(keys, axis=-1)", lexsort),
    exported("topk(a, k, axis=-1, largest=true)", topk),
    exported(
        R"(searchsorted(a, v, side="left", sorter=null))",
        +[](const Tensor& a, const Tensor& values, const std::string& side, const MaybeTensor& sorter) {
          if (side != "left" && side != "right")
            fail(ErrorKind::Value, "side must be 'left' or 'right', got '{}'", side);
          return searchsorted(a, values, side == "left" ? Side::Left : Side::Right, sorter);
        }),
    exported("digitize(x, bins, right=false)", digitize),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
