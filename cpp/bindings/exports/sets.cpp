#include "ops/sets.h"
#include "bindings/exports.h"
#include "runtime/error.h"

namespace nd::bindings {
namespace {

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
