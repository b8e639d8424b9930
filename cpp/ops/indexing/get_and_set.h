#pragma once

#include "ops/indexing/index_plan.h"

namespace nd {

// a[index]: a view for a basic index, and a copy for an advanced one or, like NumPy's scalars, a single item.
Tensor getItems(const Tensor& a, const std::vector<IndexPart>& index);
// a[index] = value. If it fails, nothing has changed.
void setItems(const Tensor& a, const std::vector<IndexPart>& index, const Tensor& value);

// The same for a plan that has offsets.
Tensor gatherItems(const IndexPlan& plan);
void scatterItems(const IndexPlan& plan, const Tensor& value);

}  // namespace nd
