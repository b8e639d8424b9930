#include "kernels/elementwise/times.h"

#include "kernels/elementwise/arithmetic.h"
#include "kernels/elementwise/make_loops.h"
#include "kernels/ordering.h"
#include "ops/elementwise/ufuncs/tables.h"

namespace nd {
namespace {

using namespace kernels;

template <class F, int kInputs = 2>
constexpr TypedLoop kOnCounts = detail::makeLoops<F, kInputs>(TypeList<std::int64_t>())[Type::Int64];

}  // namespace

std::span<const Ufunc> timeUfuncs() {
  static constexpr Ufunc kTable[] = {{"isnat", {.inputs = 1}}};
  return kTable;
}

std::span<const TimeLoop> timeLoops() {
  // NaT is the lowest int64 and its own negative, so several loops for integers serve as they are.
  static constexpr TimeLoop kTable[] = {
      {"add", "Mn", 'M', kOnCounts<times::Add>},
      {"add", "nM", 'M', kOnCounts<times::Add>},
      {"add", "nn", 'm', kOnCounts<times::Add>},
      {"subtract", "MM", 'm', kOnCounts<times::Subtract>},
      {"subtract", "Mn", 'M', kOnCounts<times::Subtract>},
      {"subtract", "nn", 'm', kOnCounts<times::Subtract>},
      {"less", "tt", '?', kOnCounts<times::Less<false>>},
      {"lessEqual", "tt", '?', kOnCounts<times::Less<true>>},
      {"greater", "tt", '?', kOnCounts<times::Less<false>>, true},
      {"greaterEqual", "tt", '?', kOnCounts<times::Less<true>>, true},
      {"equal", "tt", '?', kOnCounts<times::Equality<true>>},
      {"notEqual", "tt", '?', kOnCounts<times::Equality<false>>},
      {"multiply", "mq", 'm', kOnCounts<times::MultiplyByInteger>},
      {"multiply", "qm", 'm', kOnCounts<times::MultiplyByInteger>, true},
      {"multiply", "md", 'm', kOnCounts<times::ScaleByFloat<false>>},
      {"multiply", "dm", 'm', kOnCounts<times::ScaleByFloat<false>>, true},
      {"divide", "mm", 'd', kOnCounts<times::Ratio>},
      {"divide", "mq", 'm', kOnCounts<times::DivideByInteger>},
      {"divide", "md", 'm', kOnCounts<times::ScaleByFloat<true>>},
      {"floorDivide", "mm", 'q', kOnCounts<times::FloorRatio>},
      {"floorDivide", "mq", 'm', kOnCounts<times::DivideByInteger>},
      {"floorDivide", "md", 'm', kOnCounts<times::ScaleByFloat<true>>},
      {"remainder", "mm", 'm', kOnCounts<times::Remainder>},
      {"maximum", "tt", 't', kOnCounts<times::ExtremeWithNatLast<true>>},
      {"minimum", "tt", 't', kOnCounts<Minimum>},
      {"fmax", "tt", 't', kOnCounts<Maximum>},
      {"fmin", "tt", 't', kOnCounts<times::ExtremeWithNatLast<false>>},
      {"clip", "ttt", 't', kOnCounts<times::Clip, 3>},
      {"negative", "m", 'm', kOnCounts<Negative, 1>},
      {"positive", "m", 'm', kOnCounts<Identity, 1>},
      {"absolute", "m", 'm', kOnCounts<Absolute, 1>},
      {"sign", "m", 'd', kOnCounts<times::Sign, 1>},
      {"isnat", "t", '?', kOnCounts<times::Classify<true, false>, 1>},
      {"isnan", "t", '?', kOnCounts<times::Classify<true, false>, 1>},
      {"isfinite", "t", '?', kOnCounts<times::Classify<false, true>, 1>},
      {"isinf", "t", '?', kOnCounts<times::Classify<false, false>, 1>},
  };
  return kTable;
}

}  // namespace nd
