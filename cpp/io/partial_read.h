// Reading a selection from a file. It is cut into pieces of one shape, each a strided block that lies close together,
// and nearby pieces share a request. JavaScript fetches each request's bytes and hands them to `placePieces`.
#pragma once

#include <cstdint>
#include <vector>

#include "io/file_positions.h"

namespace nd::io {

struct ReadRequest {
  double start;
  double end;
  Index firstPiece;
  Index pieceCount;
};

struct ReadPlan {
  Tensor result;  // Uninitialised, in C order.
  Tensor pieces;  // The bytes of each piece's place, in the order of the file.
  // For each axis of a piece, a row of int64: its length, and its strides in the file and in the result.
  Tensor layout;
  std::vector<ReadRequest> requests;
};

ReadPlan planRead(DType dtype, const FilePositions& positions);

// Copies a request's pieces from its bytes to the result.
void placePieces(const ReadPlan& plan, const ReadRequest& request, const Tensor& bytes);

}  // namespace nd::io
