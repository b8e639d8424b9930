#include "kernels/linalg/merge.h"

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "kernels/linalg/rotation.h"
#include "kernels/linalg/secular.h"
#include "runtime/storage.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

// Changes this small, to a problem whose largest item is about 1, are within rounding.
constexpr double kTolerance = 2 * DBL_EPSILON;

// The rows in which a column of the bases is not zero.
enum class Reach : std::uint8_t { Top, Both, Bottom };

class Columns {
 public:
  Columns(Index rows, Index columns)
      : storage_(Storage::allocate(rows * columns * Index{sizeof(double)})),
        view_{reinterpret_cast<double*>(storage_.data()), rows, columns, 1, rows} {}

  const Basis* operator->() const { return &view_; }

 private:
  Storage storage_;
  Basis view_;
};

class Merge {
 public:
  Merge(Halves&& halves, bool isSingular)
      : halves_(std::move(halves)),
        isSingular_(isSingular),
        count_(std::ssize(halves_.weights)),
        values_(halves_.values, halves_.values + count_),
        reach_(count_, Reach::Bottom) {
    std::fill_n(reach_.begin(), halves_.split, Reach::Top);
  }

  void run() {
    const double scale = rescale();
    deflate();
    const Index size = std::ssize(active_);
    for (Index i = 0; i < std::ssize(settled_); ++i) halves_.values[size + i] = values_[settled_[i]] * scale;
    std::vector<double> poles(size);
    std::vector<double> weights(size);
    for (Index i = 0; i < size; ++i) {
      poles[i] = values_[active_[i]];
      weights[i] = halves_.weights[active_[i]];
    }
    if (isSingular_) separateFirst(poles, weights);
    group();

    const Columns right(size, size);
    const Columns left(halves_.left.rows > 0 ? size : 0, size);
    if (isSingular_ && size == 1) {
      halves_.values[0] = std::abs(weights[0]) * scale;
      right->at(0, 0) = std::copysign(1.0, weights[0]);
      std::fill_n(left->data, left->rows, 1);
    } else {
      SecularEquation equation(poles, weights, isSingular_);
      parallelRanges(size, static_cast<double>(size) * 16, [&](Index begin, Index end) {
        for (Index number = begin; number < end; ++number) {
          halves_.values[number] = equation.root(number) * scale;
          double* const vector = equation.takeVector(number);
          storeUnit(vector, &right->at(0, number));
          if (left->rows == 0) continue;
          for (Index i = 0; i < size; ++i) vector[i] *= poles[i];
          vector[0] = -1;
          storeUnit(vector, &left->at(0, number));
        }
      });
    }
    combine(halves_.right, right);
    combine(halves_.left, left);
  }

 private:
  // Divides the problem by a power of four that brings it near 1, and returns that.
  double rescale() {
    double largest = DBL_MIN;
    for (Index i = 0; i < count_; ++i) {
      const double weight = std::abs(halves_.weights[i]);
      largest = std::max({largest, std::abs(values_[i]), isSingular_ ? weight : weight * weight});
    }
    const double root = std::ldexp(1.0, std::ilogb(largest) >> 1);
    for (double& value : values_) value /= root * root;
    for (double& weight : halves_.weights) weight /= isSingular_ ? root * root : root;
    return root * root;
  }

  // Settles each value that has no weight to speak of, or can hand its weight to a close neighbour.
  void deflate() {
    const std::vector<double>& weights = halves_.weights;
    std::vector<Index> order(count_);
    std::iota(order.begin(), order.end(), 0);
    if (isSingular_) {
      active_.push_back(halves_.split - 1);
      reach_[active_[0]] = Reach::Both;
      order.erase(order.begin() + active_[0]);
    }
    // A heap sort is a tenth of the code of std::sort, and this one is a small part of the work.
    std::ranges::partial_sort(order, order.end(), {}, [&](Index column) { return std::pair(values_[column], column); });
    const std::size_t fixed = active_.size();
    const double influence =
        isSingular_ ? 1 : std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0));
    for (const Index column : order) {
      if (std::abs(weights[column]) * influence <= kTolerance) {
        settled_.push_back(column);
      } else if (active_.size() > fixed && absorb(column, active_.back())) {
        settled_.push_back(std::exchange(active_.back(), column));
      } else {
        active_.push_back(column);
      }
    }
  }

  bool absorb(Index column, Index neighbour) {
    const Rotation rotation = Rotation::zeroing(halves_.weights[column], halves_.weights[neighbour]);
    const double gap = values_[column] - values_[neighbour];
    if (std::abs(gap * rotation.cosine * rotation.sine) > kTolerance) return false;
    halves_.weights[column] = rotation.length;
    const double change = gap * rotation.sine * rotation.sine;
    values_[column] = std::max(values_[column] - change, values_[neighbour]);
    values_[neighbour] += change;
    rotation.apply(halves_.left, column, neighbour);
    rotation.apply(halves_.right, column, neighbour);
    if (reach_[column] != reach_[neighbour]) reach_[column] = Reach::Both;
    return true;
  }

  // The pole at 0 cannot be settled, so it is given a weight, and some room, of the size of a rounding error.
  static void separateFirst(std::vector<double>& poles, std::vector<double>& weights) {
    if (poles.size() == 1) return;
    poles[1] = std::max(poles[1], kTolerance / 2);
    weights[0] = std::copysign(std::max(std::abs(weights[0]), kTolerance / 2), weights[0]);
  }

  // Orders the active columns by their reach, so that the products can leave out the blocks of zeros.
  void group() {
    for (const Reach reach : {Reach::Top, Reach::Both, Reach::Bottom}) {
      if (reach == Reach::Both) topOnly_ = std::ssize(grouped_);
      if (reach == Reach::Bottom) reachingTop_ = std::ssize(grouped_);
      for (Index i = 0; i < std::ssize(active_); ++i) {
        if (reach_[active_[i]] == reach) grouped_.push_back(i);
      }
    }
  }

  void storeUnit(const double* vector, double* target) const {
    const Index size = std::ssize(grouped_);
    const double factor = 1 / std::sqrt(std::inner_product(vector, vector + size, vector, 0.0));
    for (Index i = 0; i < size; ++i) target[i] = vector[grouped_[i]] * factor;
  }

  // The active columns times the vectors come first, and then the settled ones.
  void combine(const Basis& basis, const Columns& vectors) const {
    const Index rows = basis.rows;
    if (rows == 0) return;
    const Index size = std::ssize(active_);
    const Columns old(rows, count_);
    for (Index i = 0; i < count_; ++i) {
      copyMatrix(old->block(0, i, rows, 1),
                 basis.block(0, i < size ? active_[grouped_[i]] : settled_[i - size], rows, 1));
    }
    copyMatrix(basis.block(0, size, rows, count_ - size), old->block(0, size, rows, count_ - size));
    const auto multiply = [&](Index row, Index height, Index first, Index depth) {
      setProduct(basis.block(row, 0, height, size), old->block(row, first, height, depth),
                 vectors->block(first, 0, depth, size));
    };
    multiply(0, halves_.splitRow, 0, reachingTop_);
    multiply(halves_.splitRow, rows - halves_.splitRow, topOnly_, size - topOnly_);
  }

  Halves halves_;
  bool isSingular_;
  Index count_;
  std::vector<double> values_;
  std::vector<Reach> reach_;
  std::vector<Index> active_;  // The columns that go into the secular equation, by ascending value.
  std::vector<Index> settled_;
  std::vector<Index> grouped_;  // Places in active_.
  Index topOnly_ = 0;
  Index reachingTop_ = 0;
};

}  // namespace

void mergeEigenvalues(Halves halves) { Merge(std::move(halves), false).run(); }
void mergeSingularValues(Halves halves) { Merge(std::move(halves), true).run(); }

}  // namespace nd::kernels
