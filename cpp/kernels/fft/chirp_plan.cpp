// Since jk = (j² + k² - (k - j)²) / 2, a transform is a convolution with the chirp exp(pi i j² / n), between two
// multiplications by its conjugate. The convolution may be padded to any length.
#include <algorithm>
#include <vector>

#include "core/shape.h"
#include "kernels/fft/plan.h"
#include "kernels/fft/rows.h"
#include "runtime/thread_pool.h"

namespace nd::kernels::fft {
namespace {

// The first multiple of 8 from `least` on that has no prime factor above 5.
Index paddedLength(std::int64_t least) {
  std::int64_t best = INT64_MAX;
  for (std::int64_t fives = 8; fives < 2 * least; fives *= 5) {
    for (std::int64_t threes = fives; threes < 2 * least; threes *= 3) {
      std::int64_t candidate = threes;
      while (candidate < least) candidate *= 2;
      best = std::min(best, candidate);
    }
  }
  return checkedLength(best);
}

template <class T>
class ChirpPlan final : public Plan {
  using Item = Complex<T>;

 public:
  explicit ChirpPlan(const Problem& problem)
      : length_(problem.length),
        outputs_(outputCount(length_, problem.domain)),
        padded_(chirpLength(problem, sizeof(Item))),
        isReal_(problem.domain == Domain::RealToHalf),
        inner_(makePlan<T>({padded_, Domain::Complex, problem.hasManyRows})),
        chirp_(length_),
        response_(padded_) {
    constexpr double kWorkPerRoot = 100;
    parallelRanges(length_ / 2 + 1, kWorkPerRoot, [this](Index begin, Index end) {
      for (Index j = begin; j < end; ++j) {
        chirp_[j] = rootOfUnity<T>(std::int64_t{j} * j, std::int64_t{2} * length_);
        if (j > 0) chirp_[length_ - j] = chirp_[j] * static_cast<T>(length_ % 2 == 0 ? 1 : -1);
      }
    });
    std::vector<Item> filter(padded_);
    for (Index lag = 1 - length_; lag < outputs_; ++lag)
      filter[lag < 0 ? lag + padded_ : lag] = {chirp_[std::abs(lag)].re, -chirp_[std::abs(lag)].im};
    inner_->run({rowOf(filter), rowOf(response_), 1, 1 / static_cast<double>(padded_)});
  }

  void run(const Batch& batch) const override {
    forEachPart(batch, padded_, [this](const Batch& part) {
      const Scratch signal({part.rows, padded_}, sizeof(Item));
      const Scratch spectrum({part.rows, padded_}, sizeof(Item));
      modulate(part, signal.plane);
      inner_->run({signal.plane, spectrum.plane, part.rows});
      forEachRun({part.rows, padded_}, [&](Index row, Index begin, Index end) {
        Item* const items = reinterpret_cast<Item*>(spectrum.plane.data) + row * padded_;
        for (Index k = begin; k < end; ++k) items[k] = items[k] * response_[k];
      });
      inner_->run({spectrum.plane, signal.plane, part.rows, part.scale, true});
      demodulate(signal.plane, part);
      if (isReal_) clearImaginaryEnds<T>(part, length_);
    });
  }

  std::size_t tableBytes() const override {
    return inner_->tableBytes() + (chirp_.size() + response_.size()) * sizeof(Item);
  }

 private:
  static Plane rowOf(std::vector<Item>& items) {
    return flatPlane(reinterpret_cast<char*>(items.data()), {1, std::ssize(items)}, sizeof(Item));
  }

  static Item swappedIf(bool swaps, Item item) { return swaps ? Item{item.im, item.re} : item; }

  void modulate(const Batch& part, const Plane& signal) const {
    forEachRun({part.rows, padded_}, [&](Index row, Index begin, Index end) {
      Item* const items = reinterpret_cast<Item*>(signal.data) + row * padded_;
      const Plane from = part.from;
      const Index given = std::clamp(length_, begin, end);
      for (Index j = begin; j < given; ++j)
        items[j] = isReal_ ? chirp_[j] * itemAt<T>(from, row, j)
                           : chirp_[j] * swappedIf(part.inverse, itemAt<Item>(from, row, j));
      // A plain loop of zeros would become a fill, which is slow on shared memory.
      const Item zero = chirp_[0] - chirp_[0];
      for (Index j = given; j < end; ++j) items[j] = zero;
    });
  }

  void demodulate(const Plane& signal, const Batch& part) const {
    forEachRun({part.rows, outputs_}, [&](Index row, Index begin, Index end) {
      const Item* const items = reinterpret_cast<const Item*>(signal.data) + row * padded_;
      const Batch target = part;
      for (Index k = begin; k < end; ++k) setItem(target.to, row, k, swappedIf(target.inverse, items[k] * chirp_[k]));
    });
  }

  Index length_;
  Index outputs_;
  Index padded_;
  bool isReal_;
  std::unique_ptr<Plan> inner_;
  std::vector<Item> chirp_;
  std::vector<Item> response_;  // The transform of the filter, with the scale of the inverse.
};

}  // namespace

Index chirpLength(const Problem& problem, Index itemsize) {
  const std::int64_t least = std::int64_t{problem.length} + outputCount(problem.length, problem.domain) - 1;
  return checkedCount({paddedLength(least)}, itemsize);
}

template <class T>
std::unique_ptr<Plan> makeChirpPlan(const Problem& problem) {
  return std::make_unique<ChirpPlan<T>>(problem);
}

template std::unique_ptr<Plan> makeChirpPlan<float>(const Problem&);
template std::unique_ptr<Plan> makeChirpPlan<double>(const Problem&);

}  // namespace nd::kernels::fft
