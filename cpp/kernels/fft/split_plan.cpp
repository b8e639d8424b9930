// Bailey's four steps, in two sweeps over memory. The samples are a matrix with `width` columns. The first sweep
// transforms each column; the second takes the kth output of every column, twiddles them and transforms those.
#include <algorithm>
#include <optional>

#include "kernels/fft/passes.h"
#include "kernels/fft/plan.h"
#include "kernels/fft/rows.h"
#include "kernels/fft/tile.h"
#include "runtime/thread_pool.h"

namespace nd::kernels::fft {
namespace {

// The twiddle of column j is the product of one for j % kFine and one for the rest of j. Tables of those are a small
// fraction of the size of the data, which a table of all twiddles would equal.
constexpr Index kFine = 32;

template <class T>
class SplitPlan final : public Plan {
 public:
  SplitPlan(const Problem& problem, Index width)
      : length_(problem.length),
        width_(width),
        height_(length_ / width),
        kept_(outputCount(height_, problem.domain)),
        isReal_(problem.domain == Domain::RealToHalf),
        twiddlesPerGroup_(std::min(width, kFine) + (width - 1) / kFine),
        columns_(makePlan<T>({height_, problem.domain, true})),
        rows_(width, Domain::Complex),
        twiddles_(divideRoundingUp(kept_, kLanes<T>) * twiddlesPerGroup_) {
    constexpr double kWorkPerPack = 100 * kLanes<T>;
    parallelRanges(std::ssize(twiddles_), kWorkPerPack, [this](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) twiddles_[i] = twiddlesOf(i / twiddlesPerGroup_, i % twiddlesPerGroup_);
    });
  }

  void run(const Batch& batch) const override {
    forEachPart(batch, length_, [this](const Batch& part) {
      // A complex transform can keep the result of the first sweep in its output, and so needs no scratch rows.
      std::optional<Scratch> scratch;
      if (isReal_ || part.to.columnStride != sizeof(Complex<T>))
        scratch.emplace(Extent{width_, kept_}, sizeof(Complex<T>));
      for (Index row = 0; row < part.rows; ++row) {
        char* const to = part.to.data + row * part.to.rowStride;
        const Plane between = flatPlane(scratch ? scratch->plane.data : to, {width_, kept_}, sizeof(Complex<T>));
        const Plane from = {part.from.data + row * part.from.rowStride, part.from.columnStride,
                            width_ * part.from.columnStride};
        columns_->run({from, between, width_, 1, part.inverse});
        finish({{between.data, between.columnStride, between.rowStride},
                {to, part.to.columnStride, height_ * part.to.columnStride},
                kept_,
                part.scale,
                part.inverse});
      }
      if (isReal_) clearImaginaryEnds<T>(part, length_);
    });
  }

  std::size_t tableBytes() const override {
    return columns_->tableBytes() + rows_.tableBytes() + twiddles_.size() * sizeof(Pack<T>);
  }

 private:
  Pack<T> twiddlesOf(Index group, Index entry) const {
    const std::int64_t column = entry < kFine ? entry : (entry - kFine + 1) * kFine;
    T re[kLanes<T>];
    T im[kLanes<T>];
    for (Index lane = 0; lane < kLanes<T>; ++lane) {
      const Complex<T> root = rootOfUnity<T>(column * std::min(group * kLanes<T> + lane, kept_ - 1), length_);
      re[lane] = root.re;
      im[lane] = root.im;
    }
    return {hn::LoadU(Lanes<T>(), re), hn::LoadU(Lanes<T>(), im)};
  }

  void twiddle(Pack<T>* packs, Index group) const {
    const Pack<T>* const fine = &twiddles_[group * twiddlesPerGroup_];
    const Index width = width_;
    for (Index j = 1; j < std::min(width, kFine); ++j) packs[j] = packs[j] * fine[j];
    for (Index start = kFine; start < width; start += kFine) {
      const Pack<T> coarse = fine[kFine - 1 + start / kFine];
      for (Index j = 0; j < std::min(width - start, kFine); ++j)
        packs[start + j] = packs[start + j] * (fine[j] * coarse);
    }
  }

  void finish(const Batch& batch) const {
    const auto scale = static_cast<T>(batch.scale);
    const Items items = batch.inverse ? Items::Swapped : Items::Complex;
    const std::span<const Index> places = rows_.places();
    // The upper half of a real signal's spectrum stands in, conjugated, for the rows that were not kept.
    const Index direct = isReal_ ? (width_ + 1) / 2 : width_;
    const Plane mirror = {batch.to.data + (width_ - direct) * batch.to.columnStride, -batch.to.rowStride,
                          -batch.to.columnStride};
    Tile<T>::forEach(batch, rows_.room(), rows_.work(), [&](const Tile<T>& tile) {
      tile.load(batch.from, width_, items);
      for (Index group = 0; group < tile.groups(); ++group) {
        twiddle(tile.group(group), tile.firstRow / kLanes<T> + group);
        rows_.run(tile.group(group));
      }
      if (isReal_) tile.store(mirror, places.subspan(direct), {scale, -scale}, items);
      tile.store(batch.to, places.first(direct), {scale, scale}, items);
    });
  }

  Index length_;
  Index width_;
  Index height_;
  Index kept_;  // How many outputs of each column's transform are kept.
  bool isReal_;
  Index twiddlesPerGroup_;
  std::unique_ptr<Plan> columns_;
  Passes<T> rows_;
  std::vector<Pack<T>> twiddles_;
};

}  // namespace

template <class T>
std::unique_ptr<Plan> makeSplitPlan(const Problem& problem, Index factor) {
  return std::make_unique<SplitPlan<T>>(problem, factor);
}

template std::unique_ptr<Plan> makeSplitPlan<float>(const Problem&, Index);
template std::unique_ptr<Plan> makeSplitPlan<double>(const Problem&, Index);

}  // namespace nd::kernels::fft
