// The matrix exponential, by scaling and squaring: exp(A) is r(A / 2^s)^(2^s) for a Padé approximant r. The degree and
// s are chosen as by Al-Mohy and Higham (2009). They go by the norms of A's powers, which for a matrix that is far from
// normal are much smaller than the powers of its norm. Needless squarings would lose accuracy.
#include "kernels/elementwise/complex_math.h"
#include "kernels/linalg/eigen/stacks.h"

namespace nd::kernels {
namespace {

struct Approximant {
  int degree;
  double reach;        // Up to this norm, its backward error is below the rounding error.
  double errorFactor;  // The leading term of that error is this times A^(2 degree + 1).
};

constexpr Approximant kLow = {7, 0.9504178996162932, 1 / 4487938430976000.0};
constexpr Approximant kHigh = {13, 4.25, 1 / 1.13250775606021113e35};
constexpr double kRoundingError = 0x1p-53;

// Sums and scalings treat a complex matrix as twice as many reals, so one class serves both kinds.
class Exponential {
 public:
  explicit Exponential(const MatrixStack& stack)
      : stack_(stack), side_(stack.rows), parts_(stack.isComplex ? 2 : 1), count_(side_ * side_ * parts_) {
    for (Column<double>& slot : slots_) slot.resize(count_);
  }

  bool operator()(Index number, char* results) {
    input_ = reinterpret_cast<const double*>(stack_.data) + number * count_;
    double* const result = reinterpret_cast<double*>(results) + number * count_;
    findTriangle();
    if (!hasAbove_ && !hasBelow_) {
      std::fill_n(result, count_, 0);
      setExactItems(result, 0);
      return true;
    }
    // Pivoting would fill in the zeros of a lower triangle, so that is transposed, and the result transposed back.
    copyOriented(matrix(kA), input_);
    const double norm = normOf(matrix(kA));
    if (!std::isfinite(norm)) {
      std::fill_n(result, count_, NAN);
      return true;
    }
    const auto [degree, halvings] = chooseAndScale(norm);
    double* value = approximate(degree);
    double* spare = matrix(kA);
    for (int left = halvings;; --left) {
      if (!hasAbove_ || !hasBelow_) setExactItems(value, left);
      if (left == 0) break;
      multiply(spare, value, value);
      std::swap(value, spare);
    }
    copyOriented(result, value);
    return true;
  }

 private:
  enum Slot : std::uint8_t { kA, kSquare, kFourth, kSixth, kOdd, kEven, kWork, kSlots };

  double* matrix(int slot) { return slots_[slot].data(); }
  bool isTransposed() const { return hasBelow_ && !hasAbove_; }

  Complex itemOf(const double* items, Index place) const {
    return {items[place * parts_], parts_ == 2 ? items[2 * place + 1] : 0};
  }

  void setItem(double* items, Index place, Complex value) const {
    items[place * parts_] = value.real();
    if (parts_ == 2) items[2 * place + 1] = value.imag();
  }

  void findTriangle() {
    hasAbove_ = hasBelow_ = false;
    for (Index row = 1; row < side_ && !(hasAbove_ && hasBelow_); ++row) {
      for (Index column = 0; column < row; ++column) {
        hasBelow_ |= itemOf(input_, row * side_ + column) != 0.0;
        hasAbove_ |= itemOf(input_, column * side_ + row) != 0.0;
      }
    }
  }

  // Transposes if the input is a lower triangle.
  void copyOriented(double* target, const double* source) const {
    if (!isTransposed()) return static_cast<void>(std::copy_n(source, count_, target));
    for (Index place = 0; place < side_ * side_; ++place)
      setItem(target, place, itemOf(source, place % side_ * side_ + place / side_));
  }

  // For an upper triangle, the diagonal of exp(A / 2^halvings) and the one above it have closed forms.
  void setExactItems(double* value, int halvings) const {
    const double scale = std::ldexp(1.0, -halvings);
    for (Index i = 0; i < side_; ++i) {
      const Index place = i * (side_ + 1);
      Complex high = itemOf(input_, place) * scale;
      setItem(value, place, complex::exp(high));
      const Complex link = i + 1 < side_ ? itemOf(input_, place + (isTransposed() ? side_ : 1)) * scale : 0;
      if (link == 0.0) continue;
      Complex low = itemOf(input_, place + side_ + 1) * scale;
      if (low.real() > high.real()) std::swap(low, high);
      // The slope of exp between the two, in a form that neither cancels nor overflows early.
      const Complex gap = low - high;
      setItem(value, place + 1, link * (gap == 0.0 ? 1 : complex::expm1(gap) / gap) * complex::exp(high));
    }
  }

  [[gnu::noinline]] void multiply(double* product, const double* a, const double* b) const {
    const auto run = [&]<class T>(T) {
      const auto view = [&](const double* items) {
        return matrixIn<T>(reinterpret_cast<const char*>(items), 0, side_, side_);
      };
      setProduct(view(product), view(a), view(b));
    };
    stack_.isComplex ? run(Complex()) : run(0.0);
  }

  // target = kept * target + factor * source.
  [[gnu::noinline]] void combine(double* target, double kept, const double* source, double factor) const {
    const Eigen::Map<const Column<double>> terms(source, count_);
    Eigen::Map<Column<double>> sums(target, count_);
    sums = kept * sums + factor * terms;
  }

  void addToDiagonal(double* target, double value) const {
    for (Index i = 0; i < side_; ++i) target[i * (side_ + 1) * parts_] += value;
  }

  // The 1-norm of (scale |items|)^power, where a complex item counts as |re| + |im|. NaN if one is.
  [[gnu::noinline]] double normOf(const double* items, int power = 1, double scale = 1) {
    weights_.setOnes(side_);
    for (; power > 0; --power) {
      sums_.setZero(side_ * parts_);
      for (Index row = 0; row < side_; ++row)
        sums_ += weights_[row] * scale * Column<double>::Map(items + row * sums_.size(), sums_.size()).cwiseAbs();
      for (Index i = 0; i < side_; ++i) weights_[i] = parts_ == 2 ? sums_[2 * i] + sums_[2 * i + 1] : sums_[i];
    }
    double largest = 0;
    for (const double sum : weights_) largest = sum > largest || std::isnan(sum) ? sum : largest;
    return largest;
  }

  void findPowers() {
    multiply(matrix(kSquare), matrix(kA), matrix(kA));
    multiply(matrix(kFourth), matrix(kSquare), matrix(kSquare));
    multiply(matrix(kSixth), matrix(kFourth), matrix(kSquare));
  }

  // How often a size must be halved to be at most 1. It is infinite for NaN, which stands for an overflow.
  static double halvingsOf(double size) { return size <= 1 ? 0 : size > 1 ? std::ceil(std::log2(size)) : INFINITY; }

  // If A's powers are small only because terms cancel, rounding errors call for more halvings than they suggest.
  double withGuard(const Approximant& approximant, double halvings, double norm) {
    const double most = halvingsOf(norm / approximant.reach);
    if (halvings >= most) return most;
    const double scale = std::exp2(-halvings);
    const double error =
        approximant.errorFactor * normOf(matrix(kA), 2 * approximant.degree + 1, scale) / (norm * scale);
    return std::min(most, halvings + std::ceil(halvingsOf(error / kRoundingError) / (2 * approximant.degree)));
  }

  // Gives the degree and the number of halvings, and leaves the halved matrix and its powers in their slots.
  std::pair<int, int> chooseAndScale(double norm) {
    findPowers();
    const double fourth = normOf(matrix(kFourth));
    const double sixth = normOf(matrix(kSixth));
    const double tenthRoot = std::pow(fourth * sixth, 0.1);
    // Every high power of A is at most that power of this.
    double growth = std::max(tenthRoot, std::pow(fourth, 0.25));
    if (growth <= kLow.reach && withGuard(kLow, 0, norm) == 0) return {kLow.degree, 0};
    if (growth > kHigh.reach) {
      multiply(matrix(kWork), matrix(kFourth), matrix(kFourth));
      const double eighthRoot = std::pow(normOf(matrix(kWork)), 0.125);
      growth = std::min(growth, std::max(eighthRoot, std::min(std::pow(sixth, 1.0 / 6), tenthRoot)));
    }
    const auto halvings = static_cast<int>(withGuard(kHigh, halvingsOf(growth / kHigh.reach), norm));
    // Beyond this, the powers may have overflowed, and are found again.
    constexpr int kMostRescaled = 64;
    for (int slot = kA; slot <= kSixth && halvings > 0; ++slot)
      combine(matrix(slot), std::ldexp(1.0, -halvings * std::max(1, 2 * slot)), matrix(slot), 0);
    if (halvings > kMostRescaled) findPowers();
    return {kHigh.degree, halvings};
  }

  // The sum of coefficients[2 k] A^(2 k).
  void sumEvenPowers(double* sum, const double* coefficients, int degree) {
    const auto addPowers = [&](double* target, const double* factors) {
      for (int slot = kSquare; slot <= kSixth; ++slot) combine(target, 1, matrix(slot), factors[2 * slot]);
    };
    std::fill_n(degree == kHigh.degree ? matrix(kWork) : sum, count_, 0);
    if (degree == kHigh.degree) {
      addPowers(matrix(kWork), coefficients + 6);
      multiply(sum, matrix(kSixth), matrix(kWork));
    }
    addPowers(sum, coefficients);
    addToDiagonal(sum, coefficients[0]);
  }

  // With U and V the odd and the even terms of its numerator, the approximant is I + 2 (V - U)^-1 U.
  double* approximate(int degree) {
    // Scaled to be whole numbers, which are exact.
    double coefficients[kHigh.degree + 1];
    coefficients[degree] = 1;
    for (int k = degree; k > 0; --k)
      coefficients[k - 1] = coefficients[k] * k * (2 * degree - k + 1) / (degree - k + 1);
    double* const odd = matrix(kOdd);
    double* const even = matrix(kEven);
    double* const value = matrix(kWork);
    sumEvenPowers(even, coefficients + 1, degree);
    multiply(odd, matrix(kA), even);
    sumEvenPowers(even, coefficients, degree);
    combine(even, 0.5, odd, -0.5);
    solveSystems({reinterpret_cast<char*>(even), 1, side_, side_, stack_.isComplex}, reinterpret_cast<char*>(odd),
                 side_, reinterpret_cast<char*>(value));
    addToDiagonal(value, 1);
    return value;
  }

  MatrixStack stack_;
  Index side_;
  Index parts_;  // Doubles in an item.
  Index count_;  // Doubles in a matrix.
  Column<double> slots_[kSlots];
  Column<double> weights_;
  Column<double> sums_;
  const double* input_ = nullptr;
  bool hasAbove_ = false;
  bool hasBelow_ = false;
};

template <class>
using ForEitherKind = Exponential;

}  // namespace

void exponentiate(const MatrixStack& a, char* results) { forEachMatrix<ForEitherKind>(a, 20, results); }

}  // namespace nd::kernels
