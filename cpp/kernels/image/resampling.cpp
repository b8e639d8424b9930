#include "kernels/image/resampling.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "kernels/simd.h"
#include "runtime/thread_pool.h"

namespace nd::kernels {
namespace {

double sinc(double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); }

// How far from its centre a filter reaches.
int radiusOf(ResizeFilter filter) { return static_cast<int>(filter) + 1; }

double weightAt(ResizeFilter filter, double distance) {
  if (distance >= radiusOf(filter)) return 0;
  if (filter == ResizeFilter::Bilinear) return 1 - distance;
  if (filter == ResizeFilter::Lanczos) return sinc(distance) * sinc(distance / 3);
  // Keys' cubic, with a = -1/2.
  return distance < 1 ? (1.5 * distance - 2.5) * distance * distance + 1
                      : -0.5 * (((distance - 5) * distance + 8) * distance - 4);
}

// Bytes are summed in fixed point, with as many bits as Pillow has, and so give its very results.
constexpr int kFractionBits = 22;
constexpr std::int32_t kHalf = 1 << (kFractionBits - 1);

// One output for each of `channels` adjacent inputs. Nothing is read from `end` on.
void sumRun(const std::uint8_t* items, Index channels, std::span<const std::int32_t> weights, const std::uint8_t* end,
            std::uint8_t* results) {
  const Lanes<std::int32_t> lanes;
  const hn::Rebind<std::uint8_t, decltype(lanes)> bytes;
  const std::uint8_t* const lastRow = items + (std::ssize(weights) - 1) * channels;
  Index c = 0;
  for (; c < channels && end - lastRow >= c + 4; c += 4) {
    auto sums = hn::Set(lanes, kHalf);
    const std::uint8_t* item = items + c;
    for (const std::int32_t weight : weights) {
      sums += hn::PromoteTo(lanes, hn::LoadU(bytes, item)) * hn::Set(lanes, weight);
      item += channels;
    }
    std::uint8_t four[4];
    hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<kFractionBits>(sums)), bytes, four);
    for (Index lane = 0; lane < 4; ++lane) {
      if (c + lane < channels) results[c + lane] = four[lane];
    }
  }
  for (; c < channels; ++c) {
    std::int32_t sum = kHalf;
#pragma clang loop vectorize(disable) unroll(disable)
    for (Index k = 0; k < std::ssize(weights); ++k) sum += items[c + k * channels] * weights[k];
    results[c] = static_cast<std::uint8_t>(std::clamp(sum >> kFractionBits, 0, 255));
  }
}

template <std::floating_point T>
void sumRun(const T* items, Index channels, std::span<const double> weights, const T* /*end*/, T* results) {
  const Lanes<double> lanes;
  const hn::Rebind<T, decltype(lanes)> pair;
  Index c = 0;
  for (; c + 2 <= channels; c += 2) {
    auto sums = hn::Zero(lanes);
    for (Index k = 0; k < std::ssize(weights); ++k) {
      const auto two = hn::LoadU(pair, items + c + k * channels);
      if constexpr (sizeof(T) == 4) {
        sums += hn::PromoteTo(lanes, two) * hn::Set(lanes, weights[k]);
      } else {
        sums += two * hn::Set(lanes, weights[k]);
      }
    }
    results[c] = static_cast<T>(hn::GetLane(sums));
    results[c + 1] = static_cast<T>(hn::ExtractLane(sums, 1));
  }
  if (c == channels) return;
  double sum = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (Index k = 0; k < std::ssize(weights); ++k) sum += items[c + k * channels] * weights[k];
  results[c] = static_cast<T>(sum);
}

template <class T, class Weight>
void resampleAs(const char* data, Index lines, Index channels, const Taps& taps, const std::vector<Weight>& weights,
                char* results) {
  const auto* items = reinterpret_cast<const T*>(data);
  const Index outputs = std::ssize(taps.runs);
  const Index lineLength = taps.inputs * channels;
  const double work = static_cast<double>(weights.size()) / outputs * (channels + 3);
  parallelRanges(lines * outputs, work, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const auto [firstInput, firstWeight, count] = taps.runs[i % outputs];
      sumRun(items + i / outputs * lineLength + firstInput * channels, channels,
             std::span(weights).subspan(firstWeight, count), items + lines * lineLength,
             reinterpret_cast<T*>(results) + i * channels);
    }
  });
}

}  // namespace

Taps::Taps(ResizeFilter filter, Index inputs, Index outputs) : inputs(inputs) {
  const double scale = static_cast<double>(inputs) / outputs;
  const double stretch = std::max(scale, 1.0);
  const double reach = radiusOf(filter) * stretch;
  for (Index i = 0; i < outputs; ++i) {
    const double centre = (i + 0.5) * scale;
    const auto first = static_cast<Index>(std::max(centre - reach + 0.5, 0.0));
    const auto last = static_cast<Index>(std::min<double>(centre + reach + 0.5, inputs));
    runs.push_back({first, std::ssize(weights), last - first});
    double total = 0;
    for (Index k = first; k < last; ++k)
      total += weights.emplace_back(weightAt(filter, std::abs((k - centre + 0.5) * (1 / stretch))));
    for (double& weight : std::span(weights).last(last - first)) weight /= total;
  }
}

void resample(DType dtype, const char* items, Index lines, Index channels, const Taps& taps, char* results) {
  if (dtype == Type::Float32) return resampleAs<float>(items, lines, channels, taps, taps.weights, results);
  if (dtype == Type::Float64) return resampleAs<double>(items, lines, channels, taps, taps.weights, results);
  std::vector<std::int32_t> fixed(taps.weights.size());
  std::ranges::transform(taps.weights, fixed.begin(),
                         [](double weight) { return static_cast<std::int32_t>(std::round(weight * (2 * kHalf))); });
  resampleAs<std::uint8_t>(items, lines, channels, taps, fixed, results);
}

}  // namespace nd::kernels
