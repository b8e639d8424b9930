#include "kernels/fft/passes.h"
#include "kernels/fft/plan.h"
#include "kernels/fft/tile.h"

namespace nd::kernels::fft {
namespace {

template <class T>
class LanePlan final : public Plan {
 public:
  explicit LanePlan(const Problem& problem)
      : passes_(problem.length, problem.domain),
        read_(problem.domain != Domain::RealToHalf ? Items::Complex
              : problem.length % 2 == 0            ? Items::RealPairs
                                                   : Items::Real),
        written_(problem.domain == Domain::HalfToReal ? Items::RealPairs : Items::Complex) {}

  void run(const Batch& batch) const override {
    const auto scale = static_cast<T>(batch.scale);
    Tile<T>::forEach(batch, passes_.room(), passes_.work(), [&](const Tile<T>& tile) {
      tile.load(batch.from, passes_.inputs(), batch.inverse ? Items::Swapped : read_);
      for (Index group = 0; group < tile.groups(); ++group) passes_.run(tile.group(group));
      tile.store(batch.to, passes_.places(), {scale, scale}, batch.inverse ? Items::Swapped : written_);
    });
  }

  std::size_t tableBytes() const override { return passes_.tableBytes(); }

 private:
  Passes<T> passes_;
  Items read_;
  Items written_;
};

}  // namespace

template <class T>
std::unique_ptr<Plan> makeLanePlan(const Problem& problem) {
  return std::make_unique<LanePlan<T>>(problem);
}

template std::unique_ptr<Plan> makeLanePlan<float>(const Problem&);
template std::unique_ptr<Plan> makeLanePlan<double>(const Problem&);

}  // namespace nd::kernels::fft
