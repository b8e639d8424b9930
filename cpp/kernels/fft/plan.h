// A plan holds the tables for Fourier transforms of one length. Plans are built from each other:
//
//   lanes    short rows, one in each SIMD lane
//   split    a long row as a matrix: short transforms down its columns and then along its rows
//   chirp    a length with a large prime factor, as a convolution of a convenient length (Bluestein)
//   hartley  a long or odd spectrum back to real samples, through a forward real transform
#pragma once

#include <cstdint>
#include <memory>

#include "iter/plane.h"

namespace nd::kernels::fft {

// What a transform of length n reads and writes. A half spectrum has n / 2 + 1 complex items.
enum class Domain : std::uint8_t { Complex, RealToHalf, HalfToReal };

constexpr Index outputCount(Index length, Domain domain) {
  return domain == Domain::RealToHalf ? length / 2 + 1 : length;
}

// Rows to transform. The planes must not overlap.
struct Batch {
  Plane from;
  Plane to;
  Index rows;
  double scale = 1;
  bool inverse = false;  // For Domain::Complex; each of the others has one direction.
};

class Plan {
 public:
  virtual ~Plan() = default;
  virtual void run(const Batch& batch) const = 0;
  virtual std::size_t tableBytes() const = 0;
};

struct Problem {
  Index length;
  Domain domain;
  bool hasManyRows;  // Enough to fill the SIMD lanes.

  bool operator==(const Problem&) const = default;
};

// T is float or double.
template <class T>
std::unique_ptr<Plan> makePlan(const Problem& problem);

template <class T>
std::unique_ptr<Plan> makeLanePlan(const Problem& problem);
template <class T>
std::unique_ptr<Plan> makeSplitPlan(const Problem& problem, Index factor);
template <class T>
std::unique_ptr<Plan> makeChirpPlan(const Problem& problem);
template <class T>
std::unique_ptr<Plan> makeHartleyPlan(const Problem& problem);

// The length of the convolution in a chirp plan. A MemoryError if that many items are over 2 GiB.
Index chirpLength(const Problem& problem, Index itemsize);

}  // namespace nd::kernels::fft
