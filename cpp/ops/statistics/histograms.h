#pragma once

#include <array>
#include <utility>

#include "ops/statistics/bin_edges.h"

namespace nd {

// Counts are int32, and sums of weights float64.
Tensor bincount(const Tensor& x, const MaybeTensor& weights, std::int64_t minlength);

Tensor histogramBinEdges(const Tensor& a, const Bins& bins, const BinRange& range, const MaybeTensor& weights);
// The totals and the edges.
std::pair<Tensor, Tensor> histogram(const Tensor& a, const Bins& bins, const BinRange& range, bool density,
                                    const MaybeTensor& weights);

using BinRanges = std::optional<std::vector<BinRange>>;
// The totals, and the edges for each axis.
using GridTotals = std::pair<Tensor, std::vector<Tensor>>;

// Each row is a point. `bins` is one item for all axes, or one for each.
GridTotals histogramdd(const Tensor& points, const std::vector<Tensor>& bins, const BinRanges& ranges, bool density,
                       const MaybeTensor& weights);
// The totals and the edges for each axis. `bins` is one item for both axes, one for each, or the edges for both.
std::array<Tensor, 3> histogram2d(const Tensor& x, const Tensor& y, const std::vector<Tensor>& bins,
                                  const BinRanges& ranges, bool density, const MaybeTensor& weights);

}  // namespace nd
