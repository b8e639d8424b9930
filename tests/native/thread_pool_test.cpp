#include "runtime/thread_pool.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "support.h"

namespace nd::test {
namespace {

// The counts are plain integers, so that ThreadSanitizer sees any task that is not ordered before the return.
bool runsEachTaskOnce(Index count) {
  std::vector<int> runs(count);
  parallelFor(count, [&](Index i) { ++runs[i]; });
  return std::ranges::count(runs, 1) == count;
}

}  // namespace

TEST_CASE("each task runs once, in one piece of work after another") {
  for (Index round = 0; round < 500; ++round) REQUIRE(runsEachTaskOnce(round % 40));
}

TEST_CASE("the chores of tasks run on the calling thread") {
  const std::thread::id caller = std::this_thread::get_id();
  int done = 0;
  parallelFor(200,
              [&](Index /*task*/) { onCallingThread([&] { done += std::this_thread::get_id() == caller ? 1 : 0; }); });
  CHECK(done == 200);
}

TEST_CASE("as many tasks as the limit run at the same time") {
  std::atomic<int> arrived = 0;
  parallelFor(8, [&](Index) {
    ++arrived;
    while (arrived < kThreads) sched_yield();
  });
  CHECK(activeThreads() == kThreads);
}

TEST_CASE("work inside a task stays on its thread") {
  std::atomic<int> onSameThread = 0;
  parallelFor(16, [&](Index) {
    const pthread_t outer = pthread_self();
    parallelFor(16, [&](Index) { onSameThread += pthread_equal(pthread_self(), outer) != 0 ? 1 : 0; });
  });
  CHECK(onSameThread == 16 * 16);
}

TEST_CASE("an error in a task reaches the caller, and the pool works on") {
  for (Index failing = 0; failing < 32; ++failing) {
    const auto task = [&](Index i) {
      if (i >= failing) fail(ErrorKind::Index, "task {}", i);
    };
    REQUIRE(errorOf([&] { parallelFor(32, task); }) == ErrorKind::Index);
    REQUIRE(runsEachTaskOnce(32));
  }
}

TEST_CASE("of several errors the earliest task's is given, though it comes last") {
  std::atomic<int> begun = 0;
  const auto task = [&](Index i) {
    ++begun;
    if (i > 0) fail(ErrorKind::Value, "a later task");
    while (begun < 2) sched_yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    fail(ErrorKind::Index, "the first task");
  };
  CHECK(errorOf([&] { parallelFor(32, task); }) == ErrorKind::Index);
}

TEST_CASE("workers can be stopped and limited between any two pieces of work") {
  for (int round = 0; round < 40; ++round) {
    if (round % 3 == 0) setThreadLimit(1);
    const int limit = 1 + round % 4;
    setThreadLimit(limit);
    REQUIRE(runsEachTaskOnce(64));
    REQUIRE(activeThreads() <= limit);
  }
  dismissWorkers();
  CHECK(activeThreads() == 1);
  setThreadLimit(kThreads);
}

TEST_CASE("ranges cover the count once, and are the same on any number of threads") {
  for (const Index count : {0, 1, 1000, 65'537}) {
    for (const double work : {0.25, 1.0, 100.0, 1e9}) {
      // Each range writes where it begins to all its positions.
      const auto split = [&] {
        Tensor starts = Tensor::empty({count}, Type::Int32);
        std::atomic<Index> covered = 0;
        std::ranges::fill(starts.items<std::int32_t>(), -1);
        parallelRanges(count, work, [&](Index begin, Index end) {
          std::ranges::fill(starts.items<std::int32_t>().subspan(begin, end - begin), begin);
          covered += end - begin;
        });
        CHECK(covered == count);
        CHECK(std::ranges::count(starts.items<std::int32_t>(), -1) == 0);
        return starts;
      };
      CHECK(valuesOf(split()) == valuesOf(onOneThread(split)));
    }
  }
}

}  // namespace nd::test
