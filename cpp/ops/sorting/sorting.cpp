#include "ops/sorting/sorting.h"

#include <algorithm>
#include <ranges>

#include "kernels/sort/rows.h"
#include "ops/common/literals.h"
#include "ops/creation/copy.h"
#include "ops/creation/ranges.h"
#include "ops/elementwise/ufunc.h"
#include "ops/indexing/get_and_set.h"
#include "ops/shape/views.h"
#include "runtime/error.h"
#include "runtime/host.h"
#include "runtime/thread_pool.h"

namespace nd {
namespace {

using kernels::KeyColumns;
using kernels::WantedRanks;
using WantedInRow = FunctionRef<WantedRanks(Index row)>;

// A tensor with the axis to sort along last and contiguous.
class Rows {
 public:
  Rows(const Tensor& a, std::optional<int> axis)
      : axis_(axis ? normalizeAxis(*axis, a.ndim()) : 0),
        items_(contiguous(axis ? a.moved(axis_, a.ndim() - 1) : ravel(a))) {}

  const Tensor& items() const { return items_; }
  Index length() const { return items_.shape().back(); }
  // Moves the last axis of a result back to where it came from.
  Tensor restored(const Tensor& result) const { return contiguous(result.moved(result.ndim() - 1, axis_)); }

 private:
  int axis_;
  Tensor items_;
};

void forRowRanges(const Tensor& rows, FunctionRef<void(Index begin, Index end)> task) {
  constexpr double kWorkPerItem = 16;
  const Index length = rows.shape().back();
  if (rows.size() > 0) parallelRanges(rows.size() / length, kWorkPerItem * static_cast<double>(length), task);
}

KeyColumns columnsOf(const Tensor& rows, const SortOptions& options) {
  KeyColumns columns;
  if (options.fields) {
    if (rows.dtype().type() != Type::Record) fail(ErrorKind::Value, "order needs records, got {}", rows.dtype());
    const std::span<const Field> fields = rows.dtype().fields();
    for (const std::string& name : *options.fields) {
      const auto field = std::ranges::find(fields, name, &Field::name);
      if (field == fields.end()) fail(ErrorKind::Value, "there is no field named '{}'", name);
      if (std::ranges::count(*options.fields, name) > 1) fail(ErrorKind::Value, "field '{}' is repeated", name);
      kernels::appendKeyColumns(columns, *field, rows.data(), rows.itemsize(), options.descending);
    }
  }
  kernels::appendKeyColumns(columns, rows.dtype(), rows.data(), rows.itemsize(), options.descending);
  return columns;
}

Tensor sortedPositions(const Tensor& rows, const KeyColumns& columns, WantedInRow wanted) {
  Tensor order = Tensor::empty(rows.shape(), Type::Int32);
  const Index length = rows.shape().back();
  std::int32_t* positions = order.items<std::int32_t>().data();
  forRowRanges(rows, [&](Index begin, Index end) {
    kernels::PositionSorter sorter(columns, length);
    for (Index row = begin; row < end; ++row) sorter.sort(row * length, wanted(row), positions + row * length);
  });
  return order;
}

Tensor sortedValues(const Tensor& rows, const KeyColumns& columns, WantedInRow wanted) {
  if (!kernels::hasSingleKey(rows.dtype())) return pick(rows, sortedPositions(rows, columns, wanted));
  Tensor sorted = Tensor::empty(rows.shape(), rows.dtype());
  const Index length = rows.shape().back();
  forRowRanges(rows, [&](Index begin, Index end) {
    const kernels::ValueSorter sorter(columns[0], length);
    for (Index row = begin; row < end; row += sorter.rowsAtOnce()) {
      sorter.sort(row * length, std::min(sorter.rowsAtOnce(), end - row), wanted(row),
                  sorted.data() + row * length * rows.itemsize());
    }
  });
  return sorted;
}

constexpr auto kAllRanks = [](Index /*row*/) { return WantedRanks(); };

// Checks that there is room for a contiguous copy of the input, the result, and the scratch space for one row.
void requireRoomToSort(const Tensor& a, std::optional<int> axis, bool findsPositions) {
  const Tensor rows = axis ? a.moved(normalizeAxis(*axis, a.ndim()), a.ndim() - 1) : a;
  const double length = axis && a.size() > 0 ? rows.shape().back() : a.size();
  const double sorterBytes =
      findsPositions ? 4.0 * a.size() + 16 * length : a.nbytes() + length * std::min<Index>(a.itemsize(), 16);
  requireRoom((rows.isContiguous() ? 0 : a.nbytes()) + sorterBytes);
}

Tensor sortWith(decltype(sortedValues) method, const Tensor& a, const SortOptions& options) {
  requireRoomToSort(a, options.axis, method == sortedPositions);
  const Rows rows(a, options.axis);
  std::vector<std::int32_t> ranks;
  if (options.kth && a.size() > 0) {
    for (const std::int64_t kth : *options.kth) {
      if (kth < -rows.length() || kth >= rows.length())
        fail(ErrorKind::Value, "kth {} is out of bounds for an axis of length {}", kth, rows.length());
      ranks.push_back(static_cast<std::int32_t>(kth < 0 ? kth + rows.length() : kth));
    }
  }
  const WantedRanks wanted = options.kth ? WantedRanks::only(ranks) : WantedRanks();
  return rows.restored(method(rows.items(), columnsOf(rows.items(), options), [&](Index /*row*/) { return wanted; }));
}

}  // namespace

Tensor sort(const Tensor& a, const SortOptions& options) { return sortWith(sortedValues, a, options); }

Tensor argsort(const Tensor& a, const SortOptions& options) {
  return sortWith(sortedPositions, a.ndim() == 0 ? a.expanded(0) : a, options);
}

Tensor sortComplex(const Tensor& a) {
  const DType dtype = a.dtype();
  requireNumeric(dtype);
  if (dtype.isComplex()) return sort(a);
  return astype(sort(a), dtype.isInteger() && dtype.itemsize() <= 2 ? Type::Complex64 : Type::Complex128);
}

Tensor lexsort(const std::vector<Tensor>& keys, int axis) {
  if (keys.empty()) fail(ErrorKind::Type, "at least one key is needed");
  for (const Tensor& key : keys) {
    if (key.shape() != keys[0].shape())
      fail(ErrorKind::Value, "keys of shapes {} and {} must have the same shape", keys[0].shape(), key.shape());
  }
  if (keys[0].ndim() == 0) return argsort(keys[0], {axis}).selected(0, 0);
  std::vector<Rows> rows;
  rows.reserve(keys.size());
  KeyColumns columns;
  for (const Tensor& key : std::views::reverse(keys)) {
    const Tensor& items = rows.emplace_back(key, axis).items();
    kernels::appendKeyColumns(columns, items.dtype(), items.data(), items.itemsize());
  }
  return rows[0].restored(sortedPositions(rows[0].items(), columns, kAllRanks));
}

std::pair<Tensor, Tensor> topk(const Tensor& a, std::int64_t k, std::optional<int> axis, bool largest) {
  const Rows rows(a, axis);
  const Index length = rows.length();
  if (k < 0 || k > length) fail(ErrorKind::Value, "k must be from 0 to the axis's length of {}, got {}", length, k);
  const auto count = static_cast<Index>(k);
  Shape shape = rows.items().shape();
  shape[shape.size() - 1] = count;
  const Tensor order = Tensor::empty(shape, Type::Int32);
  std::int32_t* positions = order.items<std::int32_t>().data();
  const KeyColumns columns = columnsOf(rows.items(), {.descending = largest});
  if (count > 0) {
    forRowRanges(rows.items(), [&](Index begin, Index end) {
      kernels::PositionSorter sorter(columns, length);
      for (Index row = begin; row < end; ++row) sorter.sortLeading(row * length, count, positions + row * count);
    });
  }
  return {rows.restored(pick(rows.items(), order)), rows.restored(order)};
}

Tensor orderOfRows(const Tensor& matrix) {
  if (matrix.shape(0) < 2) return iota(matrix.shape(0));
  KeyColumns columns;
  for (Index i = 0; i < matrix.shape(1); ++i)
    kernels::appendKeyColumns(columns, matrix.dtype(), matrix.data() + i * matrix.stride(1), matrix.stride(0));
  return sortedPositions(matrix.view({matrix.shape(0)}, {0}), columns, kAllRanks);
}

Tensor itemsOfRank(const Tensor& matrix, const Tensor& ranks) {
  const Tensor rows = contiguous(matrix);
  const Tensor listed = contiguous(ranks);
  const Index count = ranks.shape(1);
  const auto wanted = [&](Index row) {
    return WantedRanks::only(listed.items<std::int32_t>().subspan(ranks.shape(0) == 1 ? 0 : row * count, count));
  };
  return pick(sortedValues(rows, columnsOf(rows, {}), wanted), listed);
}

Tensor pick(const Tensor& rows, const Tensor& positions) {
  const int last = rows.ndim() - 1;
  Shape shape = rows.shape();
  Strides strides = rows.strides();
  shape[last] = positions.shape().back();
  strides[last] = 0;
  return gatherItems({rows.view(shape, strides), apply<"multiply">(positions, weakInteger(rows.stride(last))), false});
}

}  // namespace nd
