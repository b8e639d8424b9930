#pragma once

#include <vector>

#include "kernels/fft/pack.h"
#include "kernels/fft/plan.h"

namespace nd::kernels::fft {

// One round of butterflies, which cuts each block into as many shorter transforms as its radix.
template <class T>
struct Pass {
  Index radix;
  Index step;
  std::vector<Index> blocks;  // Where each starts.
  std::vector<Complex<T>> roots;
  std::vector<Complex<T>> twiddles;
};

// A forward transform of packs in place, by decimation in frequency. No prime factor may exceed kLargestRadix.
// The outputs are left out of order, since whoever stores them can pick them up anywhere at no cost.
template <class T>
class Passes {
 public:
  // Real samples go two to a complex item if their number is even. Otherwise they come with imaginary parts of zero,
  // and cannot be the output.
  Passes(Index length, Domain domain);

  void run(Pack<T>* packs) const;

  Index inputs() const { return domain_ == Domain::HalfToReal ? length_ + 1 : length_; }
  // The packs that `run` needs room for.
  Index room() const { return length_ + 1; }
  // Where each output is left.
  const std::vector<Index>& places() const { return places_; }
  // For one row, in the thread pool's units.
  double work() const;
  std::size_t tableBytes() const;

 private:
  void addPasses(bool skipsMirrorImages);
  void untangle(Pack<T>* packs) const;
  void tangle(Pack<T>* packs) const;

  Domain domain_;
  Index length_;  // Of the complex transform.
  std::vector<Pass<T>> passes_;
  std::vector<Index> places_;
  std::vector<Complex<T>> untanglers_;  // For an even number of real samples.
  std::vector<Index> mirrored_;         // For an odd number: the places that hold the conjugate of their output.
};

}  // namespace nd::kernels::fft
