#pragma once

#include "runtime/function_ref.h"
#include "runtime/index.h"

namespace nd {

// Work is measured in units of about one vectorised addition of an element. This much is worth a task of its own.
inline constexpr Index kTaskWork = Index{1} << 15;

// Runs task(0) to task(count - 1), in any order and on any threads, and rethrows the earliest task's exception.
// The caller takes tasks like any worker and never waits for one to start. Inside a task it runs on one thread.
void parallelFor(Index count, FunctionRef<void(Index)> task);

// Splits [0, count) into ranges that are each worth a task, given the work per item. The ranges depend on the
// arguments alone, never on the number of threads, so that results do not either.
void parallelRanges(Index count, double workPerItem, FunctionRef<void(Index begin, Index end)> task);

// Runs a chore, which must not throw, on the thread that called `parallelFor`, and waits for it. A worker that is not
// inside a task has no such thread, and skips it.
void onCallingThread(FunctionRef<void()> chore);

// A tally of the calling thread's work, which `parallelRanges` adds to. What a task does is part of its estimate.
double& notedWork();

// The most threads to use, the caller included. Surplus workers leave soon, and missing ones start with the next large
// piece of work.
void setThreadLimit(int threads);
void startWorkers();

// The threads that would share a piece of work now, the caller included.
int activeThreads();
// The workers that have been started and have not left yet.
int liveWorkers();

}  // namespace nd
