#include "kernels/fft/planner.h"

#include <list>

#include "kernels/fft/butterflies.h"

namespace nd::kernels::fft {
namespace {

// Longer rows than this outgrow the cache when they share packs.
constexpr Index kLongestInLanes = 4096;
// Up to this length, splitting a lone row costs more than the idle lanes.
constexpr Index kLongestAlone = 256;

bool isSmooth(Index length) {
  for (Index factor = 2; factor <= kLargestRadix && length > 1; ++factor) {
    while (length % factor == 0) length /= factor;
  }
  return length == 1;
}

// The largest smooth divisor up to the square root, or 1.
Index splittingFactor(Index length) {
  Index best = 1;
  for (Index factor = 2; factor <= kLongestInLanes && factor * factor <= length; ++factor) {
    if (length % factor == 0 && isSmooth(factor)) best = factor;
  }
  return best;
}

struct CachedPlan {
  DType part;
  Problem problem;
  std::shared_ptr<const Plan> plan;
};

void trim(std::list<CachedPlan>& cache) {
  constexpr std::size_t kMostPlans = 32;
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  std::size_t plans = 0;
  std::size_t bytes = 0;
  cache.remove_if([&](const CachedPlan& entry) {
    if (plans == kMostPlans || entry.plan->tableBytes() > kMostBytes - bytes) return true;
    ++plans;
    bytes += entry.plan->tableBytes();
    return false;
  });
}

}  // namespace

template <class T>
std::unique_ptr<Plan> makePlan(const Problem& problem) {
  const bool isShort = problem.length <= (problem.hasManyRows ? kLongestInLanes : kLongestAlone);
  const bool fitsLanes = isShort && isSmooth(problem.length);
  if (problem.domain == Domain::HalfToReal && (!fitsLanes || problem.length % 2 != 0))
    return makeHartleyPlan<T>(problem);
  if (fitsLanes) return makeLanePlan<T>(problem);
  const Index factor = splittingFactor(problem.length);
  if (isSmooth(problem.length)) return makeSplitPlan<T>(problem, factor);
  return isShort || factor < kLanes<T> ? makeChirpPlan<T>(problem) : makeSplitPlan<T>(problem, factor);
}

template std::unique_ptr<Plan> makePlan<float>(const Problem&);
template std::unique_ptr<Plan> makePlan<double>(const Problem&);

std::shared_ptr<const Plan> planFor(DType part, const Problem& problem) {
  static std::list<CachedPlan> cache;  // The most recently used come first.
  for (auto entry = cache.begin(); entry != cache.end(); ++entry) {
    if (entry->part != part || entry->problem != problem) continue;
    cache.splice(cache.begin(), cache, entry);
    return entry->plan;
  }
  std::shared_ptr<const Plan> plan = part == Type::Float32 ? makePlan<float>(problem) : makePlan<double>(problem);
  cache.push_front({part, problem, plan});
  trim(cache);
  return plan;
}

}  // namespace nd::kernels::fft
