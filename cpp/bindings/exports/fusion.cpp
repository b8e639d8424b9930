#include "ops/fusion.h"
#include "bindings/exports.h"
#include "ops/moments.h"
#include "runtime/error.h"

namespace nd::bindings {
namespace {

using MaybeDType = std::optional<DType>;

Tensor reduceNamed(std::string_view name, const Tensor& a, const ReduceOptions& options, double ddof) {
  static constexpr std::pair<std::string_view, std::string_view> kUfuncs[] = {
      {"sum", "add"},     {"prod", "multiply"}, {"max", "maximum"},
      {"min", "minimum"}, {"any", "logicalOr"}, {"all", "logicalAnd"}};
  for (const auto& [reduction, function] : kUfuncs) {
    if (name == reduction) return reduce(ufuncNamed(function), a, options);
  }
  return name == "mean" ? mean(a, options) : (name == "var" ? variance : standardDeviation)(a, options, ddof);
}

using Names = std::vector<std::string>;
using Operands = std::vector<std::vector<int>>;

// The steps come as three lists.
std::vector<Step> stepsOf(const Names& names, const Operands& operands, const std::vector<MaybeDType>& dtypes) {
  std::vector<Step> steps;
  steps.reserve(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) steps.push_back({names[i], operands[i], dtypes[i]});
  return steps;
}

Tensor fuse(const std::vector<Tensor>& inputs, const Names& names, const Operands& operands,
            const std::vector<MaybeDType>& dtypes) {
  Chain chain(inputs, stepsOf(names, operands, dtypes));
  return computeFused(chain);
}

// The parameters after `reduction` are those of all the reductions together.
Tensor fuseAndReduce(const std::vector<Tensor>& inputs, const Names& names, const Operands& operands,
                     const std::vector<MaybeDType>& dtypes, const std::string& reduction, const MaybeAxes& axes,
                     MaybeDType dtype, const MaybeTensor& out, bool keepdims, const MaybeTensor& initial, double ddof,
                     std::optional<double> correction) {
  std::vector<Step> steps = stepsOf(names, operands, dtypes);
  // `reduce` would round its whole input to a narrow dtype first.
  if ((reduction == "sum" || reduction == "prod") && dtype && dtype->isNarrow()) {
    steps.push_back({"astype", {static_cast<int>(inputs.size() + names.size() - 1)}, dtype});
  }
  Chain chain(inputs, steps);
  if (reduction.starts_with("arg")) {
    if (axes && axes->size() != 1) fail(ErrorKind::Type, "the axis of {} must be an integer", reduction);
    return argExtremeFused(chain, axes ? std::optional(axes->front()) : std::nullopt, out, keepdims,
                           reduction == "argmax");
  }
  return reduceFused(chain, {axes, dtype, out, keepdims, initial}, [&](const Tensor& a, const ReduceOptions& options) {
    return reduceNamed(reduction, a, options, eitherDdof(ddof, correction));
  });
}

const Export kExports[] = {
    repeatable("fuse(inputs, names, operands, dtypes)", fuse),
    exported("fuse.reduce(inputs, names, operands, dtypes, reduction, axis=null, dtype=null, out=null, keepdims=false, "
             "initial=null, ddof=0, correction=null)",
             fuseAndReduce),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
