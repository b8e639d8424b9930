#include "kernels/random/standard.h"

#include <cmath>
#include <numbers>

#include "runtime/thread_pool.h"

namespace nd::kernels::random {
namespace {

// Marsaglia and Tsang's ziggurat covers a falling density with layers of equal area. Layer 1 is the top one and layer
// 255 the lowest; layer 0 stands for what is under that and for the tail.
constexpr int kLayers = 256;
constexpr double kNormalTail = 3.654152885361008796;
constexpr double kExponentialTail = 7.697117470131049714;

template <class T>
struct Ziggurat {
  // The tail starts at `edge`, and positions within a layer are drawn with `digits` bits.
  [[gnu::noinline]] Ziggurat(double edge, double tailArea, int digits, double (*density)(double),
                             double (*inverse)(double)) {
    const double area = edge * density(edge) + tailArea;
    setLayer(0, area / density(edge), edge, digits);
    heights[0] = 1;
    double height = density(edge);
    for (int layer = kLayers - 1; layer > 0; --layer) {
      heights[layer] = static_cast<T>(height);
      height += area / edge;
      const double above = layer == 1 ? 0 : inverse(height);
      setLayer(layer, edge, above, digits);
      edge = above;
    }
  }

  void setLayer(int layer, double width, double coveredWidth, int digits) {
    steps[layer] = static_cast<T>(std::ldexp(width, -digits));
    covered[layer] = std::llround(std::ldexp(coveredWidth / width, digits));
  }

  // For a point in the part of its layer that the curve cuts through.
  [[gnu::always_inline]] bool accepts(Pcg64& bits, int layer, double density) const {
    return (heights[layer - 1] - heights[layer]) * bits.unit<T>() + heights[layer] < density;
  }

  T steps[kLayers];
  std::int64_t covered[kLayers];  // Positions below this lie under the curve at any height.
  T heights[kLayers];
};

double bell(double x) { return std::exp(-0.5 * x * x); }

template <class T>
constexpr int kNormalDigits = std::numeric_limits<T>::digits - 1;

template <class T>
const Ziggurat<T>& normalZiggurat() {
  using std::numbers::pi, std::numbers::sqrt2;
  static const Ziggurat<T> ziggurat(kNormalTail, std::sqrt(pi / 2) * std::erfc(kNormalTail / sqrt2), kNormalDigits<T>,
                                    bell, [](double y) { return std::sqrt(-2 * std::log(y)); });
  return ziggurat;
}

template <class T>
[[gnu::always_inline]] inline T normalTail(Pcg64& bits) {
  while (true) {
    const T excess = -static_cast<T>(1 / kNormalTail) * std::log1p(-bits.unit<T>());
    if (-2 * std::log1p(-bits.unit<T>()) > excess * excess) return static_cast<T>(kNormalTail) + excess;
  }
}

// From the low end, a draw holds the layer, the sign and the position.
template <class T>
[[gnu::always_inline]] inline T drawNormal(Pcg64& bits, const Ziggurat<T>& ziggurat) {
  while (true) {
    const std::uint64_t drawn = sizeof(T) == 4 ? bits.next32() : bits.next64();
    const auto layer = static_cast<int>(drawn % kLayers);
    const auto position = static_cast<std::int64_t>(drawn >> 9 & ((1ULL << kNormalDigits<T>)-1));
    static constexpr T kSigns[] = {1, -1};
    const T x = static_cast<T>(position) * ziggurat.steps[layer] * kSigns[drawn >> 8 & 1];
    if (position < ziggurat.covered[layer]) return x;
    if (layer == 0) return normalTail<T>(bits) * kSigns[position >> 8 & 1];
    if (ziggurat.accepts(bits, layer, bell(x))) return x;
  }
}

template <class T>
constexpr int kExponentialDigits = sizeof(T) == 4 ? 23 : 53;

template <class T>
const Ziggurat<T>& exponentialZiggurat() {
  static const Ziggurat<T> ziggurat(
      kExponentialTail, std::exp(-kExponentialTail), kExponentialDigits<T>, [](double x) { return std::exp(-x); },
      [](double y) { return -std::log(y); });
  return ziggurat;
}

// From the high end, a draw holds the position and the layer.
template <class T>
[[gnu::always_inline]] inline T drawExponential(Pcg64& bits, const Ziggurat<T>& ziggurat) {
  while (true) {
    const std::uint64_t drawn = sizeof(T) == 4 ? bits.next32() >> 1 : bits.next64() >> 3;
    const auto layer = static_cast<int>(drawn % kLayers);
    const auto position = static_cast<std::int64_t>(drawn / kLayers);
    const T x = static_cast<T>(position) * ziggurat.steps[layer];
    if (position < ziggurat.covered[layer]) return x;
    if (layer == 0) return static_cast<T>(kExponentialTail) - std::log1p(-bits.unit<T>());
    if (ziggurat.accepts(bits, layer, std::exp(-static_cast<double>(x)))) return x;
  }
}

}  // namespace

// The loops draw from a copy of the generator, which can stay in registers.

// A double takes exactly one step, so each task can jump to its part of the stream.
template <>
void fillUniform(Pcg64& bits, std::span<double> samples) {
  constexpr double kWorkPerSample = 8;
  parallelRanges(std::ssize(samples), kWorkPerSample, [&](Index begin, Index end) {
    Pcg64 skipped = bits;
    skipped.advance(begin);
    Pcg64 own = skipped;
    for (double& sample : samples.subspan(begin, end - begin)) sample = own.unit();
  });
  bits.advance(samples.size());
}

template <>
[[gnu::noinline]] void fillUniform(Pcg64& bits, std::span<float> samples) {
  Pcg64 own = bits;
  for (float& sample : samples) sample = own.unit<float>();
  bits = own;
}

template <class T>
[[gnu::noinline]] void fillNormal(Pcg64& bits, std::span<T> samples) {
  const Ziggurat<T>& ziggurat = normalZiggurat<T>();
  Pcg64 own = bits;
  for (T& sample : samples) sample = drawNormal(own, ziggurat);
  bits = own;
}

template <class T>
[[gnu::noinline]] void fillExponential(Pcg64& bits, std::span<T> samples) {
  const Ziggurat<T>& ziggurat = exponentialZiggurat<T>();
  Pcg64 own = bits;
  for (T& sample : samples) sample = drawExponential(own, ziggurat);
  bits = own;
}

template void fillNormal(Pcg64&, std::span<float>);
template void fillNormal(Pcg64&, std::span<double>);
template void fillExponential(Pcg64&, std::span<float>);
template void fillExponential(Pcg64&, std::span<double>);

double standardNormal(Source& bits) {
  return bits.isLegacy() ? bits.twister->normal() : drawNormal(bits.pcg, normalZiggurat<double>());
}

double standardExponential(Source& bits) {
  return bits.isLegacy() ? -std::log(1 - bits.unit()) : drawExponential(bits.pcg, exponentialZiggurat<double>());
}

void manyUniform(Source& bits, std::span<double> samples) {
  bits.isLegacy() ? bits.twister->fillUnits(samples) : fillUniform(bits.pcg, samples);
}

void manyNormal(Source& bits, std::span<double> samples) {
  bits.isLegacy() ? bits.twister->fillNormals(samples) : fillNormal(bits.pcg, samples);
}

void manyExponential(Source& bits, std::span<double> samples) {
  if (!bits.isLegacy()) return fillExponential(bits.pcg, samples);
  bits.twister->fillUnits(samples);
  for (double& sample : samples) sample = -std::log(1 - sample);
}

}  // namespace nd::kernels::random
