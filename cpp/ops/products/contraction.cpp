#include "ops/products/contraction.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "ops/creation/copy.h"
#include "ops/products/matmul.h"
#include "ops/reduction/reductions.h"
#include "ops/shape/views.h"

namespace nd {
namespace {

// With one factor and one sum for each result, shorter sums than this are quicker elementwise than through the GEMM.
constexpr Index kShortestDotProduct = 16;

bool has(const std::string& labels, char label) { return labels.find(label) != std::string::npos; }

// The labels that are, or are not, among the others.
std::string select(const std::string& labels, const std::string& others, bool present = true) {
  std::string chosen;
  for (const char label : labels) {
    if (has(others, label) == present) chosen += label;
  }
  return chosen;
}

std::string without(const std::string& labels, const std::string& others) { return select(labels, others, false); }

// A view with one axis for each of `labels`: the diagonal of the axes that have it, or a new one of length 1.
Tensor arranged(const Term& term, const std::string& labels) {
  Shape shape = Shape::filled(static_cast<int>(labels.size()), 1);
  Strides strides = Shape::filled(shape.size(), 0);
  for (int axis = 0; axis < term.tensor.ndim(); ++axis) {
    if (term.tensor.shape(axis) == 1) continue;
    const auto place = static_cast<int>(labels.find(term.labels[axis]));
    shape[place] = term.tensor.shape(axis);
    strides[place] += term.tensor.stride(axis);
  }
  return term.tensor.view(shape, strides);
}

// Without repeated labels and axes of length 1.
Term simplified(const Term& term) {
  std::string labels;
  for (int axis = 0; axis < term.tensor.ndim(); ++axis) {
    if (term.tensor.shape(axis) != 1 && !has(labels, term.labels[axis])) labels += term.labels[axis];
  }
  return {arranged(term, labels), labels};
}

Term summedExcept(const Term& term, const std::string& needed) {
  Axes axes;
  for (int axis = 0; axis < term.tensor.ndim(); ++axis) {
    if (!has(needed, term.labels[axis])) axes.push_back(axis);
  }
  if (axes.empty()) return term;
  return {sum(term.tensor, {axes, term.tensor.dtype()}), select(term.labels, needed)};
}

class Contraction {
 public:
  Contraction(std::vector<Term> terms, const std::string& output) : terms_(std::move(terms)), output_(output) {
    for (const Term& term : terms_) {
      for (int axis = 0; axis < term.tensor.ndim(); ++axis) lengths_[term.labels[axis]] = term.tensor.shape(axis);
    }
  }

  Tensor run() {
    for (std::size_t i = 0; i < terms_.size(); ++i) terms_[i] = summedExcept(terms_[i], neededBeyond(i, i));
    while (terms_.size() > 1) {
      const auto [first, second] = cheapestPair();
      terms_[first] = multiplied(terms_[first], terms_[second], neededBeyond(first, second));
      terms_.erase(terms_.begin() + static_cast<Index>(second));
    }
    return arranged(terms_[0], output_);
  }

 private:
  // The labels of the output and of the other terms.
  std::string neededBeyond(std::size_t first, std::size_t second) const {
    std::string labels = output_;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (i != first && i != second) labels += terms_[i].labels;
    }
    return labels;
  }

  Shape shapeOf(const std::string& labels) const {
    Shape shape;
    for (const char label : labels) shape.append(lengths_[label]);
    return shape;
  }

  double countOf(const std::string& labels) const {
    double count = 1;
    for (const char label : labels) count *= static_cast<double>(lengths_[label]);
    return count;
  }

  // Of the pairs that share a label, the one that leaves the fewest items, and then the one that takes the least work.
  std::pair<std::size_t, std::size_t> cheapestPair() const {
    std::pair<std::size_t, std::size_t> best = {0, 1};
    if (terms_.size() == 2) return best;
    std::array<double, 3> least = {INFINITY};
    for (std::size_t second = 1; second < terms_.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const std::string& a = terms_[first].labels;
        const std::string& b = terms_[second].labels;
        const std::string both = a + without(b, a);
        const double growth = countOf(select(both, neededBeyond(first, second))) - countOf(a) - countOf(b);
        const std::array<double, 3> cost = {select(a, b).empty() ? 1.0 : 0.0, growth, countOf(both)};
        if (cost >= least) continue;
        least = cost;
        best = {first, second};
      }
    }
    return best;
  }

  Tensor asMatrices(const Term& term, const std::string& batch, const std::string& rows,
                    const std::string& columns) const {
    Shape shape = shapeOf(batch);
    shape.append({shapeOf(rows).product(), shapeOf(columns).product()});
    return reshape(arranged(term, batch + rows + columns), shape);
  }

  Term multiplied(const Term& a, const Term& b, const std::string& needed) const {
    const std::string shared = select(a.labels, b.labels);
    const std::string batch = select(shared, needed);
    const std::string inner = without(shared, needed);
    const std::string left = without(a.labels, shared);
    const std::string right = without(b.labels, shared);
    if (inner.empty() || (left.empty() && right.empty() && countOf(inner) < kShortestDotProduct)) {
      const std::string labels = a.labels + right;
      return summedExcept({apply<"multiply">(arranged(a, labels), arranged(b, labels)), labels}, needed);
    }
    const Tensor product = matmul(asMatrices(a, batch, left, inner), asMatrices(b, batch, inner, right));
    const std::string labels = batch + left + right;
    return {reshape(product, shapeOf(labels)), labels};
  }

  std::vector<Term> terms_;
  std::string output_;
  std::array<Index, 128> lengths_{};
};

}  // namespace

Tensor contract(std::vector<Term> terms, const std::string& output, DType dtype) {
  for (Term& term : terms) term = simplified(term);
  const bool isView = terms.size() == 1 && without(terms[0].labels, output).empty();
  for (Term& term : terms) {
    if (!canCast(term.tensor.dtype(), dtype)) term.tensor = astype(term.tensor, dtype);
    term.tensor = converted(term.tensor, isView ? dtype : dtype.widened());
  }
  return converted(Contraction(std::move(terms), output).run(), dtype);
}

DType productType(std::span<const Tensor> operands) {
  const bool hasTensor =
      std::ranges::any_of(operands, [](const Tensor& operand) { return operand.weak() == Weak::No; });
  Promotion promotion;
  for (const Tensor& operand : operands) {
    requireNumeric(operand.dtype());
    promotion.add(hasTensor && operand.weak() == Weak::Integer ? Type::Int64 : operand.dtype());
  }
  return promotion.result();
}

}  // namespace nd
