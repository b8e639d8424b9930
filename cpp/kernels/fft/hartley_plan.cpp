// The real part of a spectrum minus its imaginary part is the Hartley transform, which is real and its own inverse.
// So the way back to real samples is a forward real transform between two such subtractions.
#include "kernels/fft/plan.h"
#include "kernels/fft/rows.h"

namespace nd::kernels::fft {
namespace {

template <class T>
class HartleyPlan final : public Plan {
 public:
  explicit HartleyPlan(const Problem& problem)
      : length_(problem.length), forward_(makePlan<T>({length_, Domain::RealToHalf, problem.hasManyRows})) {}

  void run(const Batch& batch) const override {
    forEachPart(batch, length_, [this](const Batch& part) {
      const Scratch spectrum({part.rows, length_ / 2 + 1}, sizeof(Complex<T>));
      unfold(part.from, part.to, part.rows);
      forward_->run({part.to, spectrum.plane, part.rows, part.scale});
      unfold(spectrum.plane, part.to, part.rows);
    });
  }

  std::size_t tableBytes() const override { return forward_->tableBytes(); }

 private:
  // The imaginary parts of the items that are their own mirror images are ignored, as in NumPy.
  void unfold(const Plane& halves, const Plane& reals, Index rows) const {
    for (Index row = 0; row < rows; ++row) {
      setItem(reals, row, 0, itemAt<T>(halves, row, 0));
      if (length_ % 2 == 0) setItem(reals, row, length_ / 2, itemAt<T>(halves, row, length_ / 2));
    }
    forEachRun({rows, (length_ - 1) / 2}, [&](Index row, Index begin, Index end) {
      const Plane from = halves;
      const Plane to = reals;
      const Index length = length_;
      for (Index k = begin + 1; k <= end; ++k) {
        const auto item = itemAt<Complex<T>>(from, row, k);
        setItem(to, row, k, item.re - item.im);
        setItem(to, row, length - k, item.re + item.im);
      }
    });
  }

  Index length_;
  std::unique_ptr<Plan> forward_;
};

}  // namespace

template <class T>
std::unique_ptr<Plan> makeHartleyPlan(const Problem& problem) {
  return std::make_unique<HartleyPlan<T>>(problem);
}

template std::unique_ptr<Plan> makeHartleyPlan<float>(const Problem&);
template std::unique_ptr<Plan> makeHartleyPlan<double>(const Problem&);

}  // namespace nd::kernels::fft
