#include "ops/products/einsum.h"

#include <algorithm>
#include <array>

#include "ops/creation/copy.h"
#include "ops/products/contraction.h"
#include "runtime/error.h"

namespace nd {
namespace {

// NumPy's limit, which also bounds the search for an order.
constexpr std::size_t kMostOperands = 63;
constexpr std::string_view kEllipsis = "...";

bool isLetter(char label) { return (label >= 'a' && label <= 'z') || (label >= 'A' && label <= 'Z'); }

// The axes under an ellipsis get the labels ..., 3, 2, 1, so that they line up from the right as in broadcasting.
std::string ellipsisLabels(int count) {
  std::string labels;
  for (; count > 0; --count) labels += static_cast<char>(count);
  return labels;
}

// The letters of one operand or of the output.
class Subscripts {
 public:
  explicit Subscripts(std::string_view text) : ellipsisAt_(text.find(kEllipsis)), letters_(text) {
    if (hasEllipsis()) letters_.erase(ellipsisAt_, kEllipsis.size());
    if (!std::ranges::all_of(letters_, isLetter))
      fail(ErrorKind::Value, "subscripts must be letters with at most one '...', got '{}'", text);
  }

  bool hasEllipsis() const { return ellipsisAt_ != std::string::npos; }
  int letterCount() const { return static_cast<int>(letters_.size()); }
  std::string labels(int ellipsisAxes) const {
    return hasEllipsis() ? std::string(letters_).insert(ellipsisAt_, ellipsisLabels(ellipsisAxes)) : letters_;
  }

 private:
  std::size_t ellipsisAt_;
  std::string letters_;
};

std::vector<Term> labelOperands(std::string_view inputs, const std::vector<Tensor>& operands) {
  const std::size_t count = std::ranges::count(inputs, ',') + 1;
  if (count != operands.size())
    fail(ErrorKind::Value, "the subscripts '{}' describe {} operands, got {}", inputs, count, operands.size());
  if (count > kMostOperands) fail(ErrorKind::Value, "at most {} operands are allowed, got {}", kMostOperands, count);
  std::vector<Term> terms;
  for (const Tensor& operand : operands) {
    const std::string_view text = inputs.substr(0, inputs.find(','));
    inputs.remove_prefix(std::min(inputs.size(), text.size() + 1));
    const Subscripts subscripts(text);
    const int spare = operand.ndim() - subscripts.letterCount();
    if (spare < 0 || (spare > 0 && !subscripts.hasEllipsis()))
      fail(ErrorKind::Value, "the subscripts '{}' do not match operand {}, of shape {}", text, terms.size(),
           operand.shape());
    terms.push_back({operand, subscripts.labels(spare)});
  }
  return terms;
}

// How the operands use each label.
class Usage {
 public:
  void add(const Term& term) {
    for (int axis = 0; axis < term.tensor.ndim(); ++axis) {
      const char label = term.labels[axis];
      const Index length = term.tensor.shape(axis);
      auto& [count, known] = labels_[label];
      const std::string_view name = isLetter(label) ? std::string_view(&label, 1) : kEllipsis;
      if (length != term.tensor.shape(static_cast<int>(term.labels.find(label))))
        fail(ErrorKind::Value, "the axes labelled '{}' in shape {} differ in length", name, term.tensor.shape());
      if (length != 1 && known != 1 && length != known)
        fail(ErrorKind::Value, "axes labelled '{}' have lengths {} and {}, which do not broadcast", name, known,
             length);
      if (length != 1) known = length;
      if (!isLetter(label)) ellipsisAxes_ = std::max<int>(ellipsisAxes_, label);
      ++count;
    }
  }

  // The letters that appear once, in the order of their codes.
  std::string implicitOutput() const {
    std::string labels = ellipsisLabels(ellipsisAxes_);
    for (char label = 'A'; label <= 'z'; ++label) {
      if (labels_[label].count == 1) labels += label;
    }
    return labels;
  }

  std::string explicitOutput(std::string_view text) const {
    const Subscripts subscripts(text);
    if (ellipsisAxes_ > 0 && !subscripts.hasEllipsis())
      fail(ErrorKind::Value, "the output '{}' needs a '...' for the operands' further axes", text);
    std::string labels = subscripts.labels(ellipsisAxes_);
    for (const char& label : labels) {
      const std::string_view name(&label, 1);
      if (labels_[label].count == 0) fail(ErrorKind::Value, "the output's '{}' is in no operand", name);
      if (labels.find(label) != labels.rfind(label)) fail(ErrorKind::Value, "the output has '{}' more than once", name);
    }
    return labels;
  }

 private:
  struct Label {
    int count = 0;
    Index length = 1;
  };

  std::array<Label, 128> labels_;
  int ellipsisAxes_ = 0;
};

}  // namespace

Tensor einsum(std::string_view subscripts, const std::vector<Tensor>& operands, const MaybeTensor& out,
              std::optional<DType> dtype, Casting casting) {
  std::string compact(subscripts);
  std::erase(compact, ' ');
  const std::string_view text = compact;
  const std::size_t arrow = text.find("->");
  std::vector<Term> terms = labelOperands(text.substr(0, arrow), operands);
  Usage usage;
  for (const Term& term : terms) usage.add(term);
  const std::string output =
      arrow == std::string::npos ? usage.implicitOutput() : usage.explicitOutput(text.substr(arrow + 2));

  const DType common = productType(operands);
  const DType type = dtype.value_or(out ? promoteTypes(common, out->dtype()) : common);
  requireNumeric(type);
  for (const Tensor& operand : operands) {
    requireCast(operand.weak() == Weak::No ? operand.dtype() : common, type, casting);
  }
  return deliver(contract(std::move(terms), output, type), out, casting);
}

}  // namespace nd
