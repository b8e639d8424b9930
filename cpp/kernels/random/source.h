#pragma once

#include "kernels/random/pcg64.h"
#include "kernels/random/twister.h"

namespace nd::kernels::random {

// The bits of a Generator or of a RandomState, so that each sampler is compiled once for both.
struct Source {
  Pcg64 pcg;                   // The fastest loops draw from a copy of this, which can stay in registers.
  Twister* twister = nullptr;  // Used instead, if there is one.

  // Whether to use RandomState's algorithms, which NumPy has frozen while it improves those of Generator.
  bool isLegacy() const { return twister != nullptr; }

  [[gnu::always_inline]] std::uint32_t next32() { return isLegacy() ? twister->next32() : pcg.next32(); }
  std::uint64_t next64();

  // Uniform on [0, 1), and on (0, 1).
  double unit();
  double positiveUnit();
  // The same as `unit`, for a loop that does little else.
  [[gnu::always_inline]] double inlinedUnit() { return isLegacy() ? twister->unit() : pcg.unit(); }

  // exp(x) - 1 and log(1 - x). RandomState computes them as written, which loses digits.
  double expm1(double x) const;
  double logOfComplement(double x) const;
};

}  // namespace nd::kernels::random
