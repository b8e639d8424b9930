#include "kernels/fft/passes.h"

#include <algorithm>
#include <bit>

#include "kernels/fft/butterflies.h"

namespace nd::kernels::fft {
namespace {

constexpr Index kNowhere = -1;

// Large radices come last, where there are no twiddles.
std::vector<Index> radicesOf(Index length) {
  std::vector<Index> radices;
  const auto twos = [&] { return std::countr_zero(static_cast<std::size_t>(length)); };
  if (twos() == 1) length /= radices.emplace_back(2);
  while (twos() % 3 != 0) length /= radices.emplace_back(4);
  for (Index radix = 3; length > 1; radix += 2) {
    while (radix == 9 && length % 8 == 0) length /= radices.emplace_back(8);
    while (length % radix == 0) length /= radices.emplace_back(radix);
  }
  return radices;
}

template <Index kSize, class T>
[[gnu::noinline]] void runPass(const Pass<T>& pass, Pack<T>* packs) {
  const Radix<T> radix = {kSize == 0 ? pass.radix : kSize, pass.roots.data()};
  const Index step = pass.step;
  for (const Index start : pass.blocks) {
    Pack<T>* x = packs + start;
    butterfly<kSize>(radix, x, step, [&](Index k, const Pack<T>& output) { x[k * step] = output; });
    const Complex<T>* twiddles = pass.twiddles.data();
    for (const Pack<T>* const end = x + step; ++x != end; twiddles += radix.size - 1) {
      butterfly<kSize>(radix, x, step, [&](Index k, const Pack<T>& output) {
        x[k * step] = k == 0 ? output : output * inEveryLane(twiddles[k - 1]);
      });
    }
  }
}

template <Index... kSizes, class T>
void runUnrolledIfAmong(const Pass<T>& pass, Pack<T>* packs) {
  const bool isDone = ((pass.radix == kSizes && (runPass<kSizes>(pass, packs), true)) || ...);
  if (!isDone) runPass<0>(pass, packs);
}

}  // namespace

template <class T>
Passes<T>::Passes(Index length, Domain domain) : domain_(domain), length_(length) {
  const bool isPaired = domain != Domain::Complex && length % 2 == 0;
  if (isPaired) length_ /= 2;
  addPasses(domain == Domain::RealToHalf && !isPaired);
  for (Index k = 1; isPaired && k <= length_ / 2; ++k) untanglers_.push_back(rootOfUnity<T>(k, length));
  if (domain == Domain::HalfToReal) {
    // An inverse transform is a forward one with its outputs, after the first, in reverse.
    std::reverse(places_.begin() + 1, places_.end());
    return;
  }
  if (isPaired) places_.push_back(length_);
  const Index outputs = outputCount(length, domain);
  for (Index k = 0; k < outputs; ++k) {
    if (places_[k] == kNowhere) mirrored_.push_back(places_[k] = places_[length - k]);
  }
  places_.resize(outputs);
}

// After passes whose radices multiply to m, each block makes the outputs that leave one remainder modulo m, and
// places_ has its start by that remainder. With real samples, the blocks for r and m - r mirror each other.
template <class T>
void Passes<T>::addPasses(bool skipsMirrorImages) {
  places_ = {0};
  for (const Index radix : radicesOf(length_)) {
    const Index modulus = std::ssize(places_);
    Pass<T>& pass = passes_.emplace_back();
    pass.radix = radix;
    pass.step = length_ / modulus / radix;
    for (Index k = 1; k <= radix / 2; ++k) {
      for (Index j = 1; j <= radix / 2; ++j) pass.roots.push_back(rootOfUnity<T>(j * k, radix));
    }
    for (Index j = 1; j < pass.step; ++j) {
      for (Index k = 1; k < radix; ++k) pass.twiddles.push_back(rootOfUnity<T>(j * k, radix * pass.step));
    }
    std::vector<bool> isNeeded(modulus);
    places_.resize(modulus * radix, kNowhere);
    for (Index remainder = 0; remainder < modulus; ++remainder) {
      const Index start = places_[remainder];
      if (start == kNowhere) continue;
      isNeeded[start / (radix * pass.step)] = true;
      const Index last = skipsMirrorImages && remainder == 0 ? radix / 2 : radix - 1;
      for (Index k = 1; k <= last; ++k) places_[remainder + k * modulus] = start + k * pass.step;
    }
    for (Index block = 0; block < modulus; ++block) {
      if (isNeeded[block]) pass.blocks.push_back(block * radix * pass.step);
    }
  }
}

// Separates the spectra of the even and the odd samples, and joins them into that of all.
template <class T>
void Passes<T>::untangle(Pack<T>* packs) const {
  const Pack<T> sums = packs[0];
  packs[0] = {sums.re + sums.im, hn::Zero(Lanes<T>())};
  packs[length_] = {sums.re - sums.im, hn::Zero(Lanes<T>())};
  const Vector<T> half = splat(Lanes<T>(), 0.5);
  const Index* rising = places_.data();
  const Index* falling = rising + length_;
  for (const Complex<T>& root : untanglers_) {
    Pack<T>& low = packs[*++rising];
    Pack<T>& high = packs[*--falling];
    const Pack<T> a = low * half;
    const Pack<T> b = high * half;
    const Pack<T> even = {a.re + b.re, a.im - b.im};
    const Pack<T> odd = Pack<T>{a.im + b.im, b.re - a.re} * inEveryLane(root);
    high = {even.re - odd.re, odd.im - even.im};
    low = even + odd;
  }
}

// The inverse of the untangling above, apart from a factor of 2.
template <class T>
void Passes<T>::tangle(Pack<T>* packs) const {
  Pack<T>* low = packs;
  Pack<T>* high = packs + length_;
  *low = {low->re + high->re, low->re - high->re};
  for (const Complex<T>& root : untanglers_) {
    const Pack<T> a = *++low;
    const Pack<T> b = *--high;
    const Pack<T> even = {a.re + b.re, a.im - b.im};
    const Pack<T> odd = Pack<T>{a.im + b.im, a.re - b.re} * inEveryLane(root);
    *high = {even.re + odd.re, odd.im - even.im};
    *low = {even.re - odd.re, even.im + odd.im};
  }
}

template <class T>
void Passes<T>::run(Pack<T>* packs) const {
  if (domain_ == Domain::HalfToReal) tangle(packs);
  for (const Pass<T>& pass : passes_) runUnrolledIfAmong<2, 3, 4, 5, 7, 8, 11>(pass, packs);
  if (places_.back() == length_) untangle(packs);
  for (const Index place : mirrored_) packs[place].im = hn::Zero(Lanes<T>()) - packs[place].im;
}

template <class T>
double Passes<T>::work() const {
  double perItem = 2;
  for (const Pass<T>& pass : passes_) perItem += 1 + 0.25 * static_cast<double>(pass.radix);
  return perItem * static_cast<double>(length_);
}

template <class T>
std::size_t Passes<T>::tableBytes() const {
  std::size_t roots = untanglers_.size();
  for (const Pass<T>& pass : passes_) roots += pass.roots.size() + pass.twiddles.size();
  return roots * sizeof(Complex<T>) + 2 * length_ * sizeof(Index);
}

template class Passes<float>;
template class Passes<double>;

}  // namespace nd::kernels::fft
