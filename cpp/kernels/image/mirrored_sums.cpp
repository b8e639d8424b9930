#include "kernels/image/mirrored_sums.h"

#include "kernels/elementwise/batch.h"

namespace nd::kernels {

void mirroredSums(const double* inputs, Index step, std::span<const double> weights, double sign, double* outputs,
                  Index count) {
  const auto radius = static_cast<Index>(weights.size()) - 1;
  const auto sumAt = [&](Index i, auto load) {
    auto sum = load(inputs + i) * weights.back();
#pragma clang loop unroll(disable) vectorize(disable)
    for (Index k = radius; k > 0; --k)
      sum = sum + (load(inputs + i - k * step) + load(inputs + i + k * step) * sign) * weights[radius - k];
    return sum;
  };
  using Doubles = Batch<double>;
  Index i = 0;
  for (; i + Doubles::kItems <= count; i += Doubles::kItems)
    sumAt(i, [](const double* items) { return Doubles::load(items); }).store(outputs + i);
  for (; i < count; ++i) outputs[i] = sumAt(i, [](const double* item) { return *item; });
}

}  // namespace nd::kernels
