#define DOCTEST_CONFIG_IMPLEMENT

#include "runtime/thread_pool.h"
#include "support.h"

// An allocation that cannot be met gives null, as it does in wasm.
extern "C" const char* __asan_default_options() {  // NOLINT(readability-identifier-naming)
  return "allocator_may_return_null=1:max_allocation_size_mb=1024";
}
extern "C" const char* __tsan_default_options() {  // NOLINT(readability-identifier-naming)
  return "allocator_may_return_null=1:max_allocation_size_mb=1024:halt_on_error=1:atexit_sleep_ms=0";
}

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): a crash is a failed test.
  nd::setThreadLimit(nd::test::kThreads);
  nd::startWorkers();
  const int status = doctest::Context(count, arguments).run();
  nd::test::dismissWorkers();
  return status;
}
