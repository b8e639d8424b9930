#pragma once

#include <cstdio>
#include <cstdlib>

// A broken promise must crash for libFuzzer to keep the input.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken: %s\n", promise);
  std::abort();
}
