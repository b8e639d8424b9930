#include "io/serialize.h"

#include <algorithm>

#include "io/bytes.h"
#include "io/npy_header.h"
#include "kernels/checksums.h"
#include "ops/creation/copy.h"
#include "runtime/host.h"

namespace nd::io {
namespace {

constexpr Index kPieceBytes = Index{1} << 22;

// Cuts a tensor that is not empty, in C order, along the outermost axis whose layers fit in a piece.
MaybeTensor blockOf(const Tensor& a, Index number) {
  const Index bytes = a.size() * a.itemsize();
  if (a.ndim() == 0) return number == 0 ? MaybeTensor(a) : std::nullopt;
  int axis = 0;
  Index layerBytes = bytes / a.shape(0);
  while (layerBytes > kPieceBytes && axis + 1 < a.ndim()) layerBytes /= a.shape(++axis);
  const Index layers = std::max<Index>(1, kPieceBytes / layerBytes);
  const Index cuts = divideRoundingUp(a.shape(axis), layers);
  const Index start = number % cuts * layers;
  Tensor block = a.sliced(axis, start, std::min(layers, a.shape(axis) - start));
  for (number /= cuts; axis-- > 0; number /= a.shape(axis)) block = block.selected(axis, number % a.shape(axis));
  return number == 0 ? MaybeTensor(block) : std::nullopt;
}

}  // namespace

MaybeTensor npyPiece(const Tensor& a, Index number) {
  const Index bytes = checkedCount(a.shape(), a.itemsize()) * a.itemsize();
  if (number == 0) return tensorOf(writeNpyHeader(a.dtype(), a.shape()));
  announceBitsRead();
  const MaybeTensor block = bytes == 0 ? std::nullopt : blockOf(a, number - 1);
  if (!block) return std::nullopt;
  const Tensor run = block->isContiguous() ? *block : copy(*block);
  return run.view({run.size() * run.itemsize()}, {1}).reinterpreted(Type::UInt8);
}

std::string digest(const Tensor& a) {
  MaybeTensor piece;
  Index number = 0;
  const auto next = [&]() -> std::optional<std::string_view> {
    piece = npyPiece(a, number++);
    return piece ? std::optional(bytesOf(*piece)) : std::nullopt;
  };
  std::string hex;
  for (const std::uint64_t half : kernels::xxh3(next)) {
    for (int shift = 60; shift >= 0; shift -= 4) hex += "0123456789abcdef"[(half >> shift) & 15];
  }
  return hex;
}

}  // namespace nd::io
