// A chain of elementwise steps that is computed a stretch at a time, by the functions that plain calls use.
#pragma once

#include <string>
#include <vector>

#include "iter/walk.h"
#include "ops/elementwise/ufunc.h"

namespace nd {

// An operand is the number of an input or, counting on from those, of an earlier step. A missing one is -1.
struct Step {
  std::string name;
  std::vector<int> operands;
  std::optional<DType> dtype;
};

// How many operands the step of this name has, or 0 if no such function can be a step.
int operandsOfStep(std::string_view name);

class Chain {
 public:
  // The last step gives the result.
  Chain(const std::vector<Tensor>& inputs, const std::vector<Step>& steps);

  const Shape& shape() const { return shape_; }
  DType dtype() const { return dtype_; }
  // The axes of the result as plain calls would lay them out, outermost first.
  const Axes& naturalOrder() const { return naturalOrder_; }
  // How many elements to compute at once, for the temporaries to stay in the cache.
  Index goodRun() const { return goodRun_; }
  double workPerItem() const { return workPerItem_; }

  // The whole result, as plain calls compute it.
  Tensor whole() const { return evaluate(inputs_, nullptr, false); }

  // Counts the elements with the axes in this order from now on. It must be called before `run`.
  void countInOrder(const Axes& order);
  // Some elements of the result, in `out` or in a new tensor. With `out`, `first` must be a multiple of `goodRun`, and
  // so must `count` unless it reaches the end. Any number of threads may call it at once.
  Tensor run(Index first, Index count, const Tensor* out = nullptr) const;

 private:
  struct Link {
    Step step;
    const Ufunc* function;  // Null for the steps that are not in the ufunc tables.
    int donor = -1;         // An operand that is not needed afterwards and can hold the result.
  };

  static Tensor evaluate(const Link& link, const std::vector<Tensor>& values, const Tensor* out);
  Tensor evaluate(std::vector<Tensor> values, const Tensor* out, bool reusesTemporaries) const;
  void plan(const std::vector<Tensor>& miniatures);

  const std::vector<Tensor>& inputs_;
  std::vector<Link> links_;
  std::vector<Walk> walks_;
  Shape shape_;
  DType dtype_ = Type::Bool;
  Axes naturalOrder_;
  Index goodRun_ = 0;
  Index rowLength_ = 0;  // If above 0, a run is computed as rows of this length, so that strided inputs need no copy.
  double workPerItem_ = 0;
};

}  // namespace nd
