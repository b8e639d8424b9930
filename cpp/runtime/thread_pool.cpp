#include "runtime/thread_pool.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <utility>

namespace nd {
namespace {

// About 100 microseconds: long enough to bridge the gap between two calls, since a wake-up costs 50.
constexpr int kSpinsBeforeSleep = 200'000;
// Less work than this is over before a sleeping worker wakes, and is no reason to start one.
constexpr Index kTasksWorthWaking = 4;

thread_local bool insideTask = false;
thread_local bool isWorker = false;
// Which share of the tasks a thread takes first. The caller's is 0.
thread_local int homeShare = 0;

class Pool {
 public:
  void run(Index count, FunctionRef<void(Index)> task) {
    const bool large = count >= kTasksWorthWaking;
    if (large) start();
    task_ = &task;
    count_ = count;
    shareCount_ = std::min(active(), kMostShares);
    for (int share = 0; share < shareCount_; ++share) shares_[share].next = startOf(share);
    firstFailed_ = count;
    unfinished_ = count;
    unclaimed_ = count;
    if (large && sleepers_ > 0) wakeAll();
    takeTasks();
    // A browser's main thread may not sleep, and the wait is at most one task long.
    while (unfinished_ > 0) doChore();
    if (firstFailed_ < count) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  void start() {
    while (started_ < limit_ - 1) {
      pthread_t thread{};
      ++live_;
      if (pthread_create(&thread, nullptr, &Pool::enter, this) != 0) {
        --live_;
        limit_ = started_ + 1;
        return;
      }
      pthread_detach(thread);
      ++started_;
    }
  }

  void setLimit(int threads) {
    limit_ = threads;
    const int surplus = started_ - (threads - 1);
    if (surplus <= 0) return;
    started_ -= surplus;
    dismissals_ += surplus;
    wakeAll();
  }

  // Has the caller of `run` do a chore. It cannot have returned, since this worker's task is not finished.
  void awaitChore(const FunctionRef<void()>& chore) {
    for (const FunctionRef<void()>* none = nullptr; !chore_.compare_exchange_weak(none, &chore);) none = nullptr;
    while (chore_ == &chore) {
    }
  }

  int limit() const { return limit_; }
  int active() const { return 1 + std::min<int>(started_, running_); }
  int live() const { return live_; }

 private:
  static void* enter(void* pool) {
    static_cast<Pool*>(pool)->work();
    return nullptr;
  }

  // Takes one from a counter unless it is zero, and returns what it held.
  template <class T>
  static T takeOne(std::atomic<T>& counter) {
    T left = counter;
    while (left > 0 && !counter.compare_exchange_weak(left, left - 1)) {
    }
    return left;
  }

  void doChore() {
    const FunctionRef<void()>* const chore = chore_;
    if (chore == nullptr) return;
    (*chore)();
    chore_ = nullptr;
  }

  void work() {
    isWorker = true;
    homeShare = ++running_;
    while (takeOne(dismissals_) == 0) {
      takeTasks();
      awaitNews();
    }
    --running_;
    --live_;
  }

  Index startOf(int share) const { return static_cast<Index>(std::int64_t{count_} * share / shareCount_); }

  // Each thread takes its own share of the tasks first, and then helps with the next share. In a chain of calls on one
  // tensor, a thread so gets the same elements each time, and finds them in its core's cache.
  Index nextTask(int& share) {
    for (share %= shareCount_;; share = (share + 1) % shareCount_) {
      if (const Index i = shares_[share].next++; i < startOf(share + 1)) return i;
    }
  }

  // A claimed task keeps `run` from returning, so what `run` wrote is read only after a claim.
  void takeTasks() {
    insideTask = true;
    int share = homeShare;
    while (takeOne(unclaimed_) > 0) {
      if (const Index i = nextTask(share); i < firstFailed_) runTask(i);
      --unfinished_;
      if (!isWorker) doChore();
    }
    insideTask = false;
  }

  // The earliest task's error is the one that a single thread would give.
  void runTask(Index i) {
    try {
      (*task_)(i);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (i > firstFailed_) return;
      firstFailed_ = i;
      failure_ = std::current_exception();
    }
  }

  void awaitNews() {
    const auto hasNews = [this] { return unclaimed_ > 0 || dismissals_ > 0; };
    for (int spin = 0; spin < kSpinsBeforeSleep; ++spin) {
      if (hasNews()) return;
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    if (!hasNews()) wake_.wait(lock);
    --sleepers_;
  }

  void wakeAll() {
    // Taking the lock ensures that a worker cannot miss the wake-up between checking for work and going to sleep.
    mutex_.lock();
    mutex_.unlock();
    wake_.notify_all();
  }

  // Written by the calling thread alone.
  int limit_ = 1;
  int started_ = 0;
  const FunctionRef<void(Index)>* task_ = nullptr;
  Index count_ = 0;
  int shareCount_ = 1;

  struct alignas(64) Share {
    std::atomic<Index> next = 0;
  };
  static constexpr int kMostShares = 16;
  Share shares_[kMostShares];

  alignas(64) std::atomic<Index> unclaimed_ = 0;
  std::atomic<int> dismissals_ = 0;
  alignas(64) std::atomic<Index> unfinished_ = 0;
  std::atomic<Index> firstFailed_ = 0;
  std::atomic<const FunctionRef<void()>*> chore_ = nullptr;
  std::exception_ptr failure_;
  std::atomic<int> live_ = 0;
  std::atomic<int> running_ = 0;
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
};

// Never destroyed, because detached workers may outlive main.
Pool& pool() {
  static auto* const instance = new Pool;
  return *instance;
}

}  // namespace

void parallelFor(Index count, FunctionRef<void(Index)> task) {
  if (count > 1 && !insideTask && pool().limit() > 1) return pool().run(count, task);
  for (Index i = 0; i < count; ++i) task(i);
}

void parallelRanges(Index count, double workPerItem, FunctionRef<void(Index begin, Index end)> task) {
  if (count == 0) return;
  // Enough tasks to balance many threads, and few enough that claiming them costs nothing.
  constexpr double kMostTasks = 256;
  const double work = static_cast<double>(count) * workPerItem;
  if (!insideTask) notedWork() += work;
  const double worthwhile = work / kTaskWork;
  if (worthwhile < 2) return task(0, count);
  const Index length = divideRoundingUp(count, static_cast<Index>(std::min(worthwhile, kMostTasks)));
  parallelFor(divideRoundingUp(count, length), [&](Index i) {
    const Index begin = i * length;
    task(begin, begin + std::min(length, count - begin));
  });
}

void onCallingThread(FunctionRef<void()> chore) {
  if (!isWorker) return chore();
  if (insideTask) pool().awaitChore(chore);
}

double& notedWork() {
  thread_local double work = 0;
  return work;
}

void setThreadLimit(int threads) { pool().setLimit(threads); }
void startWorkers() { pool().start(); }
int activeThreads() { return pool().active(); }
int liveWorkers() { return pool().live(); }

}  // namespace nd
