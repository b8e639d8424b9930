#include "kernels/fft/planner.h"

#include <algorithm>
#include <list>

#include "kernels/fft/butterflies.h"

namespace nd::kernels::fft {
namespace {

// The longest rows to transform one per SIMD lane. Longer ones would outgrow the cache.
constexpr Index kLongestInLanes = 4096;
// Up to this length, a single row is not split, since that costs more than leaving the other SIMD lanes idle.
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

enum class Method : std::uint8_t { Lanes, Split, Chirp, Hartley };

Method methodFor(const Problem& problem, Index lanes) {
  const bool isShort = problem.length <= (problem.hasManyRows ? kLongestInLanes : kLongestAlone);
  const bool fitsLanes = isShort && isSmooth(problem.length);
  if (problem.domain == Domain::HalfToReal && (!fitsLanes || problem.length % 2 != 0)) return Method::Hartley;
  if (fitsLanes) return Method::Lanes;
  if (isSmooth(problem.length)) return Method::Split;
  return isShort || splittingFactor(problem.length) < lanes ? Method::Chirp : Method::Split;
}

// The complex items in the largest tables and scratch rows of a plan.
double itemsNeeded(const Problem& problem, Index itemsize) {
  const Index length = problem.length;
  const Index half = length / 2;
  switch (methodFor(problem, 2 * kVectorBytes / itemsize)) {
    case Method::Lanes:
      return 0;
    case Method::Split:
      return (problem.domain == Domain::RealToHalf ? half : 0) +
             itemsNeeded({length / splittingFactor(length), problem.domain, true}, itemsize);
    case Method::Chirp:
      return length + 3.0 * chirpLength(problem, itemsize);
    case Method::Hartley:
      return half + itemsNeeded({length, Domain::RealToHalf, problem.hasManyRows}, itemsize);
  }
  return 0;
}

constexpr std::size_t kMostCachedBytes = std::size_t{64} << 20;

struct CachedPlan {
  DType part;
  Problem problem;
  std::shared_ptr<const Plan> plan;
};

void trim(std::list<CachedPlan>& cache) {
  constexpr std::size_t kMostPlans = 32;
  std::size_t plans = 0;
  std::size_t bytes = 0;
  cache.remove_if([&](const CachedPlan& entry) {
    if (plans == kMostPlans || entry.plan->tableBytes() > kMostCachedBytes - bytes) return true;
    ++plans;
    bytes += entry.plan->tableBytes();
    return false;
  });
}

}  // namespace

template <class T>
std::unique_ptr<Plan> makePlan(const Problem& problem) {
  const Method method = methodFor(problem, kLanes<T>);
  if (method == Method::Lanes) return makeLanePlan<T>(problem);
  if (method == Method::Split) return makeSplitPlan<T>(problem, splittingFactor(problem.length));
  return method == Method::Chirp ? makeChirpPlan<T>(problem) : makeHartleyPlan<T>(problem);
}

template std::unique_ptr<Plan> makePlan<float>(const Problem&);
template std::unique_ptr<Plan> makePlan<double>(const Problem&);

double leastWorkingBytes(DType part, Index length, Domain domain) {
  const Index itemsize = 2 * part.itemsize();
  // Some of the tables may be in the cache already.
  return std::max(itemsNeeded({length, domain, true}, itemsize) * itemsize - kMostCachedBytes, 0.0);
}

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
