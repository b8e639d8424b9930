#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "kernels/sort/rows.h"
#include "kernels/sort/search.h"
#include "support.h"

namespace nd::test {
namespace {

using namespace kernels;

// Clusters of several widths, so that buckets are lopsided and long runs share their leading bits.
template <class T>
std::vector<T> clustered(Index count, std::mt19937_64& random) {
  std::vector<std::pair<std::uint64_t, int>> clusters(1 + random() % 4);
  for (auto& [centre, shift] : clusters) std::tie(centre, shift) = std::pair(random(), random() % 64);
  std::vector<T> values(count);
  for (T& value : values) {
    const auto [centre, shift] = clusters[std::min(random() % clusters.size(), random() % clusters.size())];
    value = static_cast<T>(centre + (random() >> shift));
  }
  return values;
}

template <class T>
void checkAgainstStandardLibrary(const std::vector<T>& values) {
  const Index count = std::ssize(values);
  std::vector<std::int32_t> expected(count);
  std::iota(expected.begin(), expected.end(), 0);
  const auto valueAt = [&](std::int32_t position) { return values[position]; };
  std::ranges::stable_sort(expected, {}, valueAt);
  KeyColumns columns;
  appendKeyColumns(columns, kTypeOf<T>, reinterpret_cast<const char*>(values.data()), sizeof(T));

  std::vector<T> sorted(count);
  ValueSorter(columns[0], count).sort(0, 1, {}, reinterpret_cast<char*>(sorted.data()));
  CHECK(std::ranges::equal(sorted, expected, {}, {}, valueAt));

  PositionSorter sorter(columns, count);
  std::vector<std::int32_t> order(count);
  sorter.sort(0, {}, order.data());
  CHECK(order == expected);

  const std::int32_t middle[] = {static_cast<std::int32_t>(count / 2)};
  sorter.sort(0, WantedRanks::only(middle), order.data());
  CHECK(order[count / 2] == expected[count / 2]);

  std::vector<std::int32_t> leading(1 + count / 100);
  sorter.sortLeading(0, std::ssize(leading), leading.data());
  CHECK(std::equal(leading.begin(), leading.end(), expected.begin()));

  searchSorted({columns, count, expected.data()}, columns, std::ssize(leading), false, leading.data());
  CHECK(leading.back() == std::ranges::lower_bound(sorted, values[leading.size() - 1]) - sorted.begin());
}

}  // namespace

TEST_CASE_TEMPLATE("sorts, selections and searches agree with the standard library", T, std::uint16_t, std::int32_t,
                   std::int64_t) {
  std::mt19937_64 random(sizeof(T));  // NOLINT(bugprone-random-generator-seed): each run has the same cases.
  for (Index count = 1; count < 200'000; count += 1 + count / 2) {
    CAPTURE(count);
    for (int round = 0; round < (count < 5000 ? 10 : 2); ++round)
      checkAgainstStandardLibrary(clustered<T>(count, random));
  }
}

}  // namespace nd::test
