// Filters whose output i comes from the inputs at i + offsets[k]. With the offsets of a window in a contiguous tensor,
// they serve any number of axes.
#pragma once

#include <span>
#include <vector>

#include "core/dtype.h"

namespace nd::kernels {

// Each output is the sum of its inputs times `weights`. For float32, float64, uint32 and uint64.
void weightedSums(DType dtype, const char* inputs, std::span<const Index> offsets, const char* weights, char* outputs,
                  Index count);

// Each output is the input that would be at place `rank` if its inputs were sorted. It works on the keys of
// sort/keys.h.
class RankFilter {
 public:
  // Both the keys and the outputs need room for this many more bytes, which may be read and written.
  static constexpr Index kSlackBytes = 64;

  // The offsets rise, and must outlive the filter. `keySize` is 4 or 8.
  RankFilter(std::span<const Index> offsets, Index rank, Index keySize);

  double workPerOutput() const { return work_; }
  void run(const char* keys, char* outputs, Index count) const;

 private:
  struct Span {
    Index first;
    Index last;
  };

  void buildNetwork();
  template <class Key>
  void runNetwork(const Key* keys, Key* outputs, Index count) const;
  template <class Key>
  void slide(const Key* keys, Key* outputs, Index count) const;

  std::span<const Index> offsets_;
  Index rank_;
  Index keySize_;
  double work_;
  // A small window goes through a sorting network, which compares these pairs of places, for many outputs at once.
  std::vector<Span> comparisons_;
  // A large one is kept sorted as it slides. Each of these runs of adjacent offsets loses and gains one key in a step.
  std::vector<Span> runs_;
};

}  // namespace nd::kernels
