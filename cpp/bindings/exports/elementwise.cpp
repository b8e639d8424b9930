#include "bindings/exports.h"
#include "ops/elementwise/bits.h"
#include "ops/elementwise/closeness.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/composite_math.h"
#include "ops/elementwise/fusion.h"
#include "ops/elementwise/masked.h"
#include "ops/elementwise/nan_to_num.h"
#include "ops/elementwise/ufunc_methods.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/reduction/accumulate.h"
#include "ops/reduction/moments.h"
#include "ops/reduction/segments.h"
#include "runtime/error.h"

namespace nd::bindings {
namespace {

using MaybeDType = std::optional<DType>;

// A reduction that may end a fused chain. argmax and argmin have no `run`, since they do not go through `reduce`.
struct Reduction {
  std::string_view name;
  Tensor (*run)(const Tensor& a, const ReduceOptions& options, double ddof);
};

template <UfuncName kName>
Tensor reducing(const Tensor& a, const ReduceOptions& options, double /*ddof*/) {
  return reduce(ufunc<kName>(), a, options);
}

constexpr Reduction kReductions[] = {
    {"sum", reducing<"add">},
    {"prod", reducing<"multiply">},
    {"max", reducing<"maximum">},
    {"min", reducing<"minimum">},
    {"any", reducing<"logicalOr">},
    {"all", reducing<"logicalAnd">},
    {"mean", [](const Tensor& a, const ReduceOptions& options, double /*ddof*/) { return mean(a, options); }},
    {"var", variance},
    {"std", standardDeviation},
    {"argmax", nullptr},
    {"argmin", nullptr},
};

const Reduction* findReduction(std::string_view name) {
  const Reduction* found = std::ranges::find(kReductions, name, &Reduction::name);
  return found != std::end(kReductions) ? found : nullptr;
}

// How many operands an export takes as a step of a fused chain (0 if it cannot be one), and whether it must be last.
std::pair<int, bool> describeStep(const std::string& name) {
  return findReduction(name) != nullptr ? std::pair(1, true) : std::pair(operandsOfStep(name), false);
}

using Names = std::vector<std::string>;
using Operands = std::vector<std::vector<int>>;

// JavaScript sends the steps as three parallel lists.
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

// The parameters after `reduction` are the union of those that the reductions take.
Tensor fuseAndReduce(const std::vector<Tensor>& inputs, const Names& names, const Operands& operands,
                     const std::vector<MaybeDType>& dtypes, const std::string& reduction, const MaybeAxes& axes,
                     MaybeDType dtype, const MaybeTensor& out, bool keepdims, const MaybeTensor& initial, double ddof,
                     std::optional<double> correction) {
  std::vector<Step> steps = stepsOf(names, operands, dtypes);
  // Unfused, `reduce` rounds its whole input to a narrow dtype first. An extra step does the same here.
  if ((reduction == "sum" || reduction == "prod") && dtype && dtype->isNarrow()) {
    steps.push_back({"astype", {static_cast<int>(inputs.size() + names.size() - 1)}, dtype});
  }
  Chain chain(inputs, steps);
  const auto run = findReduction(reduction)->run;
  if (run == nullptr) {
    if (axes && axes->size() != 1) fail(ErrorKind::Type, "the axis of {} must be an integer", reduction);
    return argExtremeFused(chain, axes ? std::optional(axes->front()) : std::nullopt, out, keepdims,
                           reduction == "argmax");
  }
  return reduceFused(chain, {axes, dtype, out, keepdims, initial}, [&](const Tensor& a, const ReduceOptions& options) {
    return run(a, options, eitherDdof(ddof, correction));
  });
}

const Export kExports[] = {
    repeatable("round(a, decimals=0, out=null)", roundTo),
    repeatable("sinc(x)", sinc),
    repeatable("angle(z, deg=false)", angle),
    repeatable("divmod(x1, x2, out=null, where=null)", divmod),
    repeatable("modf(x, out=null, where=null)", fractionAndWhole),
    repeatable("frexp(x, out=null, where=null)", mantissaAndExponent),
    repeatable("isclose(a, b, rtol=1e-5, atol=1e-8, equalNan=false)", isclose),
    exported(R"(packbits(a, axis=null, bitorder="big"))", packbits),
    repeatable(R"(unpackbits(a, axis=null, count=null, bitorder="big"))", unpackbits),
    exported(
        "ufunc.reduce(name, a, axis=0, dtype=null, out=null, keepdims=false, initial=null, where=null)",
        +[](const std::string& name, const Tensor& a, const MaybeAxes& axes, MaybeDType dtype, const MaybeTensor& out,
            bool keepdims, const MaybeTensor& initial, const MaybeTensor& where) {
          return ufuncReduce(ufuncNamed(name), a, {axes, dtype, out, keepdims, initial, pointerTo(where)});
        }),
    exported(
        "ufunc.reduceat(name, a, indices, axis=0, dtype=null, out=null)",
        +[](const std::string& name, const Tensor& a, const Tensor& indices, int axis, MaybeDType dtype,
            const MaybeTensor& out) { return reduceSegments(ufuncNamed(name), a, indices, axis, dtype, out); }),
    repeatable(
        "ufunc.accumulate(name, a, axis=0, dtype=null, out=null)",
        +[](const std::string& name, const Tensor& a, int axis, MaybeDType dtype, const MaybeTensor& out) {
          return accumulate(ufuncNamed(name), a, axis, dtype, out);
        }),
    repeatable(
        "ufunc.outer(name, a, b, out=null, dtype=null, where=null)",
        +[](const std::string& name, const Tensor& a, const Tensor& b, const MaybeTensor& out, MaybeDType dtype,
            const MaybeTensor& where) { return ufuncOuter(ufuncNamed(name), a, b, out, dtype, where); }),
    exported(
        "ufunc.at(&a, name, index, value)",
        +[](const Tensor& a, const std::string& name, const std::vector<IndexPart>& index, const Tensor& value) {
          ufuncAt(ufuncNamed(name), a, index, value);
        }),
    exported("fuse.describeStep(name)", describeStep),
    repeatable("fuse(inputs, names, operands, dtypes)", fuse),
    exported("fuse.reduce(inputs, names, operands, dtypes, reduction, axis=null, dtype=null, out=null, keepdims=false, "
             "initial=null, ddof=0, correction=null)",
             fuseAndReduce),
    exported("real(a)", real),
    exported("imag(a)", imag),
    exported("iscomplex(x)", iscomplex),
    exported("isreal(x)", isreal),
    exported("realIfClose(a, tol=100)", realIfClose),
    repeatable("where(condition, x, y)", where),
    repeatable(
        "clip(a, min=null, max=null, out=null, where=null)",
        +[](const Tensor& a, const MaybeTensor& min, const MaybeTensor& max, const MaybeTensor& out,
            const MaybeTensor& where) {
          return where ? deliverWhere(clip(a, min, max), out, where) : clip(a, min, max, out);
        }),
    exported("arrayEqual(a, b, equalNan=false)", arrayEqual),
    exported("arrayEquiv(a1, a2)", arrayEquiv),
    exported("allclose(a, b, rtol=1e-5, atol=1e-8, equalNan=false)", allclose),
    repeatable("nanToNum(x, copy=true, nan=0, posinf=null, neginf=null)", nanToNum),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
