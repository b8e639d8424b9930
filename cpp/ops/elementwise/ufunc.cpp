#include "ops/elementwise/ufunc.h"

#include <array>
#include <cmath>

#include "iter/map.h"
#include "kernels/elementwise/cast.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/exact_comparison.h"
#include "ops/elementwise/time_resolver.h"
#include "runtime/error.h"
#include "runtime/host.h"

namespace nd {
namespace {

bool hasLoop(const Ufunc& function, DType dtype) {
  return dtype.isNumeric() &&
         (function.loops[dtype].loop != nullptr || function.loops[dtype.widened()].loop != nullptr);
}

[[noreturn]] void failUnsupported(const Ufunc& function, const UfuncCall& call) {
  std::string names;
  for (const Tensor* input : call.inputs) names += (names.empty() ? "" : " and ") + toString(input->dtype());
  if (call.dtype) fail(ErrorKind::Type, "cannot give dtype {} for {}", *call.dtype, names);
  const auto isDouble = [](const Tensor* input) { return input->dtype() == Type::Float64; };
  const auto isReal = [](const Tensor* input) { return input->dtype().isReal(); };
  if (std::ranges::any_of(call.inputs, isDouble) && std::ranges::all_of(call.inputs, isReal) &&
      hasLoop(function, Type::Int32)) {
    names +=
        ". JavaScript numbers make float64: ask for an integer dtype, as in arange(8, { dtype: 'int32' }), "
        "or use bigints";
  }
  fail(ErrorKind::Type, "not supported for {}", names);
}

DType operandType(const Ufunc& function, const UfuncCall& call) {
  const Promote rule = function.rules.promote;
  Promotion promotion;
  for (const Tensor* input : call.inputs) {
    if (!input->dtype().isNumeric()) failUnsupported(function, call);
    promotion.add(input->dtype(), input->weak());
  }
  if (rule == Promote::ToBool) return Type::Bool;
  const DType common = rule == Promote::ToDouble ? inexactOf(promotion.result()) : promotion.result();
  const auto isAllowed = [&](DType dtype) {
    return hasLoop(function, dtype) && (rule != Promote::ToSingle || !dtype.isNarrow());
  };
  if (isAllowed(common)) return common;
  if (rule == Promote::NotBool) failUnsupported(function, call);
  for (int id = 0; id < kNumericTypes; ++id) {
    const DType candidate = DType::withId(id);
    const auto fits = [&](const Tensor* input) {
      return canCast(input->weak() == Weak::No ? input->dtype() : common, candidate);
    };
    const bool isNumpyType = !candidate.isNarrow() || candidate == Type::Float16;
    if (isNumpyType && isAllowed(candidate) && std::ranges::all_of(call.inputs, fits)) return candidate;
  }
  failUnsupported(function, call);
}

Resolution resolutionFor(const Ufunc& function, DType operands) {
  const DType computed = function.loops[operands].loop != nullptr ? operands : operands.widened();
  const kernels::TypedLoop& loop = function.loops[computed];
  const DType written = loop.result;
  return {operands, computed,
          written == computed          ? operands
          : written == computed.real() ? operands.real()
                                       : written,
          loop};
}

bool isSameView(const Tensor& a, const Tensor& b) {
  return a.data() == b.data() && a.itemsize() == b.itemsize() && a.shape() == b.shape() && a.strides() == b.strides();
}

Shape resultShape(const UfuncCall& call) {
  Shape shape = call.inputs[0]->shape();
  for (const Tensor* input : call.inputs.subspan(1)) {
    if (input->ndim() > 0 && input->shape() != shape) shape = broadcastShapes(shape, input->shape());
  }
  if (call.out == nullptr) return shape;
  requireOutput(*call.out, broadcastShapes(shape, call.out->shape()));
  return call.out->shape();
}

// A stand-in for an input that the iterator cannot read as it is.
MaybeTensor prepare(const Tensor& input, const Resolution& chosen, const Tensor* out) {
  // float8_e4m3fn has no infinity, so a large scalar would round to NaN and spoil even x / 1000 and x < 1000.
  if (input.weak() != Weak::No && chosen.operands == Type::Float8E4M3) {
    Tensor rounded = astype(input, chosen.operands);
    return std::isnan(valueOf<double>(rounded)) ? astype(input, chosen.computed) : rounded;
  }
  // The iterator would convert straight to the wider type, and skip a rounding that NumPy makes.
  const bool roundsFirst = chosen.operands != chosen.computed && !canCast(input.dtype(), chosen.operands);
  if (input.dtype() != chosen.operands && (input.weak() != Weak::No || roundsFirst))
    return astype(input, chosen.operands);
  if (out != nullptr && mayOverlap(input, *out) && !isSameView(input, *out)) return copy(input, Order::Keep);
  return std::nullopt;
}

[[gnu::noinline]] Tensor applyToTimes(const Ufunc& function, const UfuncCall& call) {
  std::optional<TimeResolution> chosen = resolveTimes(function, call);
  if (!chosen) failUnsupported(function, call);
  const std::size_t count = call.inputs.size();
  // The loop may find an overflow, so it never writes to `out` itself.
  const Tensor result = emptyFollowing(resultShape(call), chosen->types[count], call.inputs);
  std::array<const Tensor*, kMaxOperands> operands = {&result, &result, &result, &result};
  MaybeTensor prepared[kMaxOperands - 1];
  for (std::size_t i = 0; i < count; ++i) {
    operands[i] = &prepared[i].emplace(asTimeOperand(*call.inputs[i], chosen->types[i]));
  }
  if (chosen->row.swapsInputs) {
    std::swap(operands[0], operands[1]);
    std::swap(chosen->types[0], chosen->types[1]);
  }
  const kernels::TypedLoop& loop = chosen->row.loop;
  mapElements({loop.loop, chosen->types, kernels::castItems, static_cast<double>(loop.work)},
              std::span(operands).first(count + 1));
  return call.out != nullptr ? deliver(result, *call.out) : result;
}

Resolution resolveNumbers(const Ufunc& function, const UfuncCall& call) {
  if (function.rules.readsNanSign) announceBitsRead();
  if (!call.dtype) return resolutionFor(function, operandType(function, call));
  if (!hasLoop(function, *call.dtype) || *call.dtype == Type::Bool ||
      std::ranges::any_of(call.inputs, [&](const Tensor* input) { return input->dtype().isComplex(); })) {
    // The dtype names the result, which for a test or a modulus is not the type of the operands.
    const Resolution natural = resolutionFor(function, operandType(function, call));
    if (natural.result == *call.dtype) return natural;
    if (!hasLoop(function, *call.dtype)) failUnsupported(function, call);
  }
  for (const Tensor* input : call.inputs) {
    requireCast(input->weak() == Weak::Integer && call.dtype->isInteger() ? *call.dtype : input->dtype(), *call.dtype,
                Casting::SameKind);
  }
  const Resolution chosen = resolutionFor(function, *call.dtype);
  if (chosen.result != *call.dtype) failUnsupported(function, call);
  return chosen;
}

}  // namespace

Resolution resolve(const Ufunc& function, const UfuncCall& call) {
  if (!involvesTimes(call.inputs)) return resolveNumbers(function, call);
  const std::optional<TimeResolution> chosen = resolveTimes(function, call);
  if (!chosen) failUnsupported(function, call);
  return {chosen->types[0], chosen->types[0], chosen->types[call.inputs.size()], chosen->row.loop};
}

Tensor apply(const Ufunc& function, const UfuncCall& call) {
  if (involvesTimes(call.inputs)) return applyToTimes(function, call);
  if (function.rules.promote == Promote::Compare) {
    if (MaybeTensor exact = compareExactly(function, call)) return *std::move(exact);
  }
  const Resolution chosen = resolveNumbers(function, call);
  const Shape shape = resultShape(call);
  if (call.out != nullptr) {
    requireCast(chosen.result, call.out->dtype(), Casting::SameKind);
    if (call.out->dtype() != chosen.result && (chosen.result.isNarrow() || !call.out->dtype().isNumeric())) {
      assign(*call.out, apply(function, {call.inputs, nullptr, call.dtype}));
      return *call.out;
    }
  }
  if (function.rules.intercept != nullptr) {
    if (MaybeTensor answer = function.rules.intercept(call, chosen.operands)) return *std::move(answer);
  }

  const std::size_t count = call.inputs.size();
  std::array<const Tensor*, kMaxOperands> operands{};
  std::array<DType, kMaxOperands> types = {chosen.computed, chosen.computed, chosen.computed, chosen.computed};
  MaybeTensor prepared[kMaxOperands - 1];
  for (std::size_t i = 0; i < count; ++i) {
    const Tensor& input = *call.inputs[function.rules.swapsInputs ? count - 1 - i : i];
    if (input.dtype() != chosen.operands || call.out != nullptr) prepared[i] = prepare(input, chosen, call.out);
    operands[i] = prepared[i] ? &*prepared[i] : &input;
  }
  const auto makeResult = call.mayOverwriteInputs ? overwritingInput : emptyFollowing;
  Tensor result = call.out != nullptr ? *call.out : makeResult(shape, chosen.result, call.inputs);
  operands[count] = &result;
  types[count] = chosen.loop.result;
  mapElements({chosen.loop.loop, types, kernels::castItems, static_cast<double>(chosen.loop.work)},
              std::span(operands).first(count + 1));
  return result;
}

}  // namespace nd
