#include "io/partial_read.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "iter/map.h"
#include "kernels/elementwise/cast.h"

namespace nd::io {
namespace {

// Reading this many unwanted bytes costs less than another request.
constexpr std::int64_t kGap = 1 << 15;
constexpr std::int64_t kPieceSpan = 1 << 22;
constexpr std::int64_t kRequestSpan = 1 << 24;

struct Piece {
  std::int64_t fileStart;
  std::int32_t resultStart;
  std::int32_t length;  // Along the first axis of the layout, where the last piece of a row may be short.
};

struct Step {
  std::int64_t length;
  std::int64_t fileStride;
  std::int64_t resultStride;
};

// The selection's axes, all running forwards through the file, from the nearest steps to the farthest.
struct Steps {
  std::vector<Step> steps;
  std::int64_t fileShift = 0;
  std::int64_t resultShift = 0;

  void add(Step step) {
    if (step.length == 1) return;
    if (step.fileStride < 0) {
      fileShift += (step.length - 1) * std::exchange(step.fileStride, -step.fileStride);
      resultShift += (step.length - 1) * std::exchange(step.resultStride, -step.resultStride);
    }
    steps.insert(std::ranges::upper_bound(steps, step.fileStride, {}, &Step::fileStride), step);
  }
};

struct Cut {
  std::vector<Step> inner;  // Whole in each piece.
  std::int64_t innerSpan;
  Step split = {1, 0, 0};  // Shared out among pieces, `splitLength` to each.
  std::int64_t splitLength = 1;
  std::vector<Step> outer;

  std::int64_t span(const Piece& piece) const { return innerSpan + (piece.length - 1) * split.fileStride; }
};

Cut cutSteps(const std::vector<Step>& steps, Index itemsize) {
  Cut cut = {.inner = {}, .innerSpan = itemsize, .outer = {}};
  auto step = steps.begin();
  while (step != steps.end() && step->fileStride - cut.innerSpan <= kGap) {
    const std::int64_t fitting = std::max<std::int64_t>(1, kPieceSpan / step->fileStride);
    if (step->length > fitting) {
      cut.split = *step++;
      cut.splitLength = fitting;
      break;
    }
    cut.innerSpan += (step->length - 1) * step->fileStride;
    cut.inner.push_back(*step++);
  }
  cut.outer.assign(step, steps.end());
  return cut;
}

// Writes the pieces for one of the points in FilePositions, starting at `next`, and returns the end of what it wrote.
Piece* addPieces(Piece* next, const Cut& cut, std::size_t outerAxes, std::int64_t file, std::int64_t result) {
  const Step& step = outerAxes > 0 ? cut.outer[outerAxes - 1] : cut.split;
  for (std::int64_t i = 0; i < step.length; i += outerAxes > 0 ? 1 : cut.splitLength) {
    const std::int64_t fileStart = file + i * step.fileStride;
    const std::int64_t resultStart = result + i * step.resultStride;
    if (outerAxes > 0) {
      next = addPieces(next, cut, outerAxes - 1, fileStart, resultStart);
    } else {
      *next++ = {fileStart, static_cast<std::int32_t>(resultStart),
                 static_cast<std::int32_t>(std::min(cut.splitLength, step.length - i))};
    }
  }
  return next;
}

std::span<Piece> piecesIn(const Tensor& bytes) {
  return {reinterpret_cast<Piece*>(bytes.data()), bytes.size() / sizeof(Piece)};
}

std::vector<ReadRequest> mergePieces(std::span<Piece> pieces, const Cut& cut) {
  // qsort is a few hundred bytes of code, and quick on input that is nearly in order, as this mostly is.
  std::qsort(pieces.data(), pieces.size(), sizeof(Piece), [](const void* a, const void* b) {
    const std::int64_t distance = static_cast<const Piece*>(a)->fileStart - static_cast<const Piece*>(b)->fileStart;
    return distance < 0 ? -1 : distance > 0 ? 1 : 0;
  });
  std::vector<ReadRequest> requests;
  Index number = 0;
  for (const Piece& piece : pieces) {
    const auto start = static_cast<double>(piece.fileStart);
    const auto end = static_cast<double>(piece.fileStart + cut.span(piece));
    if (requests.empty() || start > requests.back().end + kGap || end > requests.back().start + kRequestSpan) {
      requests.push_back({start, end, number, 0});
    }
    requests.back().end = std::max(requests.back().end, end);
    ++requests.back().pieceCount;
    ++number;
  }
  return requests;
}

Tensor layoutOf(const Cut& cut) {
  Tensor layout = Tensor::empty({static_cast<Index>(cut.inner.size()) + 1, 3}, Type::Int64);
  Step* rows = reinterpret_cast<Step*>(layout.data());
  rows[0] = cut.split;
  std::ranges::reverse_copy(cut.inner, rows + 1);
  return layout;
}

}  // namespace

ReadPlan planRead(DType dtype, const FilePositions& positions) {
  const Tensor& points = positions.points;
  Shape shape;
  for (const FilePositions::Axis& axis : positions.axes) shape.append(checkedLength(axis.length));
  for (int axis = 0; axis < points.ndim(); ++axis) shape.insert(positions.pointsPlace + axis, points.shape(axis));
  const Tensor result = Tensor::empty(shape, dtype);
  if (result.size() == 0 || dtype.itemsize() == 0) return {result, result, result, {}};

  Steps ordered;
  int place = 0;
  for (const auto [length, fileStride] : positions.axes) {
    ordered.add({length, fileStride, result.stride(place + (place < positions.pointsPlace ? 0 : points.ndim()))});
    ++place;
  }
  const Cut cut = cutSteps(ordered.steps, dtype.itemsize());
  std::int64_t count = points.size() * ((cut.split.length - 1) / cut.splitLength + 1);
  for (const Step& step : cut.outer) count *= step.length;
  const Tensor pieces = Tensor::empty({checkedLength(count * static_cast<std::int64_t>(sizeof(Piece)))}, Type::UInt8);
  const Index pointStride = points.ndim() == 0 ? 0 : result.stride(positions.pointsPlace + points.ndim() - 1);
  Piece* next = piecesIn(pieces).data();
  for (const std::int64_t point : points.items<std::int64_t>()) {
    next = addPieces(next, cut, cut.outer.size(), point + ordered.fileShift, ordered.resultShift);
    ordered.resultShift += pointStride;
  }
  return {result, pieces, layoutOf(cut), mergePieces(piecesIn(pieces), cut)};
}

void placePieces(const ReadPlan& plan, const ReadRequest& request, const Tensor& bytes) {
  Shape shape;
  Strides fileStrides;
  Strides resultStrides;
  for (const Step& step : std::span(reinterpret_cast<const Step*>(plan.layout.data()), plan.layout.shape(0))) {
    shape.append(static_cast<Index>(step.length));
    fileStrides.append(static_cast<Index>(step.fileStride));
    resultStrides.append(static_cast<Index>(step.resultStride));
  }
  const Tensor items = bytes.reinterpreted(plan.result.dtype());
  for (const Piece& piece : piecesIn(plan.pieces).subspan(request.firstPiece, request.pieceCount)) {
    const auto start = static_cast<Index>(piece.fileStart - static_cast<std::int64_t>(request.start));
    shape[0] = piece.length;
    if (shape.product() == 1) {
      std::memcpy(plan.result.data() + piece.resultStart, items.data() + start, items.itemsize());
    } else {
      copyElements(plan.result.view(shape, resultStrides, piece.resultStart), items.view(shape, fileStrides, start),
                   kernels::castItems);
    }
  }
}

}  // namespace nd::io
