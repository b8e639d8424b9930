#include "ops/sorting/sorting.h"
#include "bindings/exports.h"
#include "ops/creation/copy.h"
#include "ops/sorting/searching.h"
#include "ops/sorting/sets.h"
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

using OneOrSeveral = std::variant<Tensor, std::vector<Tensor>>;

OneOrSeveral unpacked(const std::vector<Tensor>& results) {
  return results.size() == 1 ? OneOrSeveral(results[0]) : OneOrSeveral(results);
}

// In the Array API's forms, no NaN equals another.
template <bool kIndex, bool kInverse, bool kCounts>
OneOrSeveral standardUnique(const Tensor& x) {
  return unpacked(unique(x, {kIndex, kInverse, kCounts, std::nullopt, false}));
}

Tensor membership(const Tensor& elements, const Tensor& tests, bool /*assumeUnique*/, bool invert,
                  const std::optional<std::string>& kind) {
  if (kind && kind != "sort" && kind != "table")
    fail(ErrorKind::Value, "kind must be 'sort', 'table' or null, got '{}'", *kind);
  const auto isWhole = [](const Tensor& a) { return a.dtype().isBoolOrInteger() || a.isLiteral(); };
  if (kind == "table" && !(isWhole(elements) && isWhole(tests)))
    fail(ErrorKind::Value, "kind 'table' is for integers, got {} and {}", elements.dtype(), tests.dtype());
  return isin(elements, tests, invert);
}

const Export kExports[] = {
    exported("sort(a, axis=-1, kind=null, order=null, stable=null, descending=null)", sorting<sort>),
    exported("argsort(a, axis=-1, kind=null, order=null, stable=null, descending=null)", sorting<argsort>),
    exported("Tensor.sort(&a, axis=-1, kind=null, order=null, stable=null, descending=null)", sorting<sortInPlace>),
    exported(R"(partition(a, kth, axis=-1, kind="introselect", order=null))", partitioning<sort>),
    exported(R"(argpartition(a, kth, axis=-1, kind="introselect", order=null))", partitioning<argsort>),
    exported(R"(Tensor.partition(&a, kth, axis=-1, kind="introselect", order=null))", partitioning<sortInPlace>),
    exported("sortComplex(a)", sortComplex),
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
    exported(
        "unique(a, returnIndex=false, returnInverse=false, returnCounts=false, axis=null, equalNan=true, sorted=true)",
        +[](const Tensor& a, bool index, bool inverse, bool counts, std::optional<int> axis, bool equalNan,
            bool /*sorted*/) { return unpacked(unique(a, {index, inverse, counts, axis, equalNan})); }),
    exported("uniqueAll(x)", standardUnique<true, true, true>),
    exported("uniqueCounts(x)", standardUnique<false, false, true>),
    exported("uniqueInverse(x)", standardUnique<false, true, false>),
    exported("uniqueValues(x)", standardUnique<false, false, false>),
    exported("isin(element, testElements, assumeUnique=false, invert=false, kind=null)", membership),
    exported(
        "intersect1d(a, b, assumeUnique=false, returnIndices=false)",
        +[](const Tensor& a, const Tensor& b, bool assumeUnique, bool returnIndices) {
          return unpacked(intersect1d(a, b, assumeUnique, returnIndices));
        }),
    exported("union1d(a, b)", union1d),
    exported("setdiff1d(a, b, assumeUnique=false)", setdiff1d),
    exported("setxor1d(a, b, assumeUnique=false)", setxor1d),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
