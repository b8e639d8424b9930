#include "ops/reduction/nan_functions.h"

#include <cmath>

#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/elementwise/complex_parts.h"
#include "ops/elementwise/where_and_clip.h"
#include "ops/reduction/arg_reductions.h"
#include "ops/reduction/moments.h"
#include "ops/shape/views.h"
#include "runtime/error.h"

namespace nd {
namespace {

// The numbers in a floating or complex tensor, and their count and mean along some axes, which are kept.
class Present {
 public:
  Present(const Tensor& a, const ReduceOptions& options)
      : options_(options),
        axes_(selectAxes(options.axes, a.ndim())),
        dtype_(checkedType(a, options)),
        working_(a.dtype().isComplex() ? promoteTypes(dtype_, Type::Complex64) : dtype_.real().widened()),
        missing_(missingIn(a, options)),
        values_(where(missing_, weakInteger(0), a)),
        count_(apply<"subtract">(Tensor::scalar(static_cast<double>(reducedCount(a.shape(), axes_))),
                                 total(missing_, Type::Int32))) {}

  Tensor mean() const { return finish(apply<"divide">(total(values_, working_), count_), dtype_); }

  Tensor spread(double ddof, bool takesRoot) const {
    const Tensor centre = converted(apply<"divide">(total(values_, working_), count_), working_);
    const Tensor deviations = where(missing_, weakInteger(0), apply<"subtract">(values_, centre));
    applyInto<"multiply">(deviations, deviations, working_.isComplex() ? apply<"conj">(deviations) : deviations);
    const Tensor freedom = apply<"subtract">(count_, weakFloat(ddof));
    const Tensor divisor = where(apply<"greater">(freedom, weakInteger(0)), freedom, weakFloat(NAN));
    const Tensor variance = apply<"divide">(total(real(deviations), working_.real()), divisor);
    return finish(takesRoot ? apply<"sqrt">(variance) : variance, options_.dtype.value_or(dtype_.real()));
  }

 private:
  static Tensor missingIn(const Tensor& a, const ReduceOptions& options) {
    const Tensor nans = apply<"isnan">(a);
    const MaybeTensor mask = maskFor(a, options);
    return mask ? where(*mask, nans, Tensor::scalar(true)) : nans;
  }
  static DType checkedType(const Tensor& a, const ReduceOptions& options) {
    const DType dtype = options.dtype.value_or(a.dtype());
    if (!dtype.isInexact() || (options.out && !options.out->dtype().isInexact()))
      fail(ErrorKind::Type, "for {}, dtype and out must be floating or complex", a.dtype());
    return dtype;
  }
  Tensor total(const Tensor& terms, DType dtype) const {
    return sum(terms, {.axes = options_.axes, .dtype = dtype, .keepdims = true});
  }
  Tensor finish(const Tensor& kept, DType dtype) const {
    return finishReduction(converted(kept, dtype), axes_, options_.keepdims, options_.out);
  }

  const ReduceOptions& options_;
  AxisSet axes_;
  DType dtype_;
  DType working_;
  Tensor missing_;
  Tensor values_;
  Tensor count_;
};

// With each NaN replaced by a value that loses to every other.
Tensor contenders(const Tensor& a, std::optional<int> axis, double loser) {
  requireNumeric(a.dtype());
  const MaybeTensor missing = findNans(a);
  if (!missing) return a;
  if (anyTrue(reduce(ufunc<"logicalAnd">(), *missing, {.axes = axis ? MaybeAxes(Axes{*axis}) : std::nullopt})))
    fail(ErrorKind::Value, "a slice holds nothing but NaN");
  return where(*missing, weakFloat(loser), converted(a, a.dtype().widened()));
}

}  // namespace

MaybeTensor findNans(const Tensor& a) {
  if (!a.dtype().isInexact() && !a.dtype().isTime()) return std::nullopt;
  Tensor missing = apply<"isnan">(a);
  return anyTrue(missing) ? MaybeTensor(std::move(missing)) : std::nullopt;
}

Tensor nansAs(int value, const Tensor& a) {
  const MaybeTensor missing = a.dtype().isInexact() ? findNans(a) : std::nullopt;
  return missing ? where(*missing, weakInteger(value), a) : a;
}

Tensor nanmean(const Tensor& a, const ReduceOptions& options) {
  return a.dtype().isInexact() ? Present(a, options).mean() : mean(a, options);
}

Tensor nanvar(const Tensor& a, const ReduceOptions& options, double ddof) {
  return a.dtype().isInexact() ? Present(a, options).spread(ddof, false) : variance(a, options, ddof);
}

Tensor nanstd(const Tensor& a, const ReduceOptions& options, double ddof) {
  return a.dtype().isInexact() ? Present(a, options).spread(ddof, true) : standardDeviation(a, options, ddof);
}

Tensor nanargmax(const Tensor& a, std::optional<int> axis, const MaybeTensor& out, bool keepdims) {
  return argmax(contenders(a, axis, -INFINITY), axis, out, keepdims);
}

Tensor nanargmin(const Tensor& a, std::optional<int> axis, const MaybeTensor& out, bool keepdims) {
  return argmin(contenders(a, axis, INFINITY), axis, out, keepdims);
}

}  // namespace nd
