// The distances between all pairs of rows of two matrices.
#pragma once

#include <cstdint>

#include "runtime/index.h"

namespace nd::kernels {

// What is made of the pairs of coordinates. They are taken in order, so a result never depends on the threads.
enum class Metric : std::uint8_t { Euclidean, SquaredEuclidean, Cityblock, Chebyshev, Cosine };

// Contiguous rows of `width` doubles.
struct Points {
  const double* data;
  Index count;
  Index width;
};

// Writes a row of distances for each point of `from`.
void distancesBetween(Metric metric, Points from, Points to, double* distances);
// Writes, for each point in turn, its distances to the later ones.
void distancesWithin(Metric metric, Points points, double* distances);

}  // namespace nd::kernels
