#pragma once

#include <span>

#include "kernels/fft/pack.h"
#include "kernels/fft/plan.h"
#include "runtime/function_ref.h"

namespace nd::kernels::fft {

// How the items of a row become complex. Swapping the parts before and after makes a forward transform an inverse one.
enum class Items : std::uint8_t { Complex, Swapped, Real, RealPairs };

// A few neighbouring rows of a batch, in a buffer of packs. Spare lanes repeat the last row.
template <class T>
struct Tile {
  Index firstRow;
  Index rows;
  Pack<T>* buffer;
  Index pitch;

  // A group is the rows that share packs.
  Index groups() const { return divideRoundingUp(rows, kLanes<T>); }
  Pack<T>* group(Index number) const { return buffer + number * pitch; }

  void load(const Plane& from, Index count, Items items) const;
  // Column k gets the pack at places[k], with each part multiplied by that part of `scale`.
  void store(const Plane& to, std::span<const Index> places, Complex<T> scale, Items items) const;

  // Covers a batch with tiles that have room for this many packs in each group, on several threads if that pays.
  static void forEach(const Batch& batch, Index room, double workPerRow, FunctionRef<void(const Tile&)> visit);
};

}  // namespace nd::kernels::fft
