// The series interpolate their functions at Chebyshev points, and each is good to 2e-17.
#include "kernels/special/error_function.h"

#include <cmath>
#include <numbers>

#include "kernels/elementwise/elementary.h"
#include "kernels/elementwise/with_fallback.h"

namespace nd::kernels::special {
namespace {

using Math = Elementary<double>;
using std::numbers::inv_sqrtpi;
using std::numbers::sqrt2;

// erfc is zero from here on.
constexpr double kLargest = 28;

// erfc(x) exp(x²), for x from 0 to kLargest. The series is that of (1 + 2x) times it, in (x - 4) / (x + 4).
Doubles scaledErfc(Doubles x) {
  static constexpr double kSeries[] = {
      1.2329951186255526,     -0.1396211168405629,     0.01537965210262074,     0.06809705425473732,
      -0.10103906603635213,   0.09373283499679412,     -0.06633036581152939,    0.03716751556249286,
      -0.016197734059115006,  0.005031969755895426,    -0.00075777334141333,    -0.00019925550755614952,
      0.000150622243948303,   -2.4403169244974074e-05, -1.1224789135154701e-05, 5.7178872846321855e-06,
      3.0135049944875397e-07, -8.351619688696847e-07,  6.270727157198311e-08,   1.1534943745754157e-07,
      -7.71541861441783e-09,  -1.3670989863347383e-08, -1.8206098680308682e-09};
  return polynomial(kSeries, (x - 4) / (x + 4)) / (x + x + 1);
}

// erfc(sqrt(weight) x) for x >= 0, where the weight is 1 or 1/2. Rounding x² would cost hundreds of ulps in the tail,
// so it is split into an exact square and a small rest.
HWY_NOINLINE Doubles upperTail(Doubles x, double weight) {
  const double scale = std::sqrt(weight);
  x = choose(x > kLargest / scale, kLargest / scale, x);
  const Doubles head = leadingBits(x, 26);
  // Only the root of the exponential is sure to be a normal number.
  const Doubles root = Math::expOfSum(head * head * (-weight / 2), (head - x) * (head + x) * (weight / 2));
  return scaledErfc(x * scale) * root * root;
}

// For x up to 1 in size.
Doubles smallErf(Doubles x) {
  // erf(x) / x - 1, in x²
  static constexpr double kSeries[] = {0.12837916709551256,     -0.37612638903183543,   0.11283791670945006,
                                       -0.02686617064323777,    0.0052239776071164225,  -0.0008548325975389692,
                                       0.00012055294904839707,  -1.492473690741966e-05, 1.6447424703317362e-06,
                                       -1.6208483801871705e-07, 1.3720064546777686e-08, -7.795898827002142e-10};
  return x + x * polynomial(kSeries, x * x);
}

// erfc(sqrt(weight) x) for any x. Near 0 it comes from erf, so that erfc(0) is exactly 1.
HWY_NOINLINE Doubles complement(Doubles x, double weight) {
  const Doubles tail = upperTail(abs(x), weight);
  return choose(abs(x) < 0.5, 1 - smallErf(x * std::sqrt(weight)), choose(x < 0, 2 - tail, tail));
}

// The x at which erfc is `rest`, for a small `rest`. It is Newton's method on the logarithm, which never underflows.
double inverseTail(double rest) {
  if (!(rest > 0)) return rest == 0 ? INFINITY : NAN;
  const double target = std::log(rest);
  double x = std::sqrt(-target - std::log(-target * std::numbers::pi) / 2);
  for (int step = 0; step < 3; ++step) {
    const double scaled = at(scaledErfc, x);
    x += (std::log(scaled) - x * x - target) * scaled / (2 * inv_sqrtpi);
  }
  return x;
}

// The inverse of erf at y, given also 1 - |y|, which in the tails has the digits that y lacks.
struct Inverse {
  static Attempt<double> fast(Doubles y, Doubles rest) {
    // erfinv(y) / y, in w - 3 for w = -log(1 - y²) from 0 to 6
    static constexpr double kSeries[] = {
        1.6235420064648298,      0.24163040416615827,     -0.005738135221005968,   -0.0008361817769093166,
        0.00019506132441372799,  -1.2716422638720585e-05, -1.7480020967030342e-06, 4.4998542545718333e-07,
        -2.368872626492295e-08,  -5.4671789842189004e-09, 1.1107974232037305e-09,  -3.1425551279949383e-11,
        -1.7328538731928835e-11, 2.6989652309090837e-12,  6.190781479406349e-15,   -5.292972044721015e-14,
        6.339002394406591e-15,   2.7405937576493665e-16,  -1.62547328079684e-16,   1.2874404438465058e-17,
        2.0411289874716924e-18,  -3.916147418354864e-19,  -1.0208579184069643e-20, 4.3365108728076584e-21};
    constexpr double kLeastRest = 0.00125;
    return {y * polynomial(kSeries, -3 - Math::log(rest * (2 - rest))), rest >= kLeastRest};
  }

  static double exact(double y, double rest) { return y < 0 ? -inverseTail(rest) : inverseTail(rest); }
};

HWY_NOINLINE Doubles inverse(Doubles y, Doubles rest) { return WithFallback<Inverse>()(y, rest); }

}  // namespace

Doubles erf(Doubles x) {
  const auto isSmall = abs(x) < 1;
  const Doubles small = smallErf(x);
  return allTrue(isSmall) ? small : choose(isSmall, small, (1 - upperTail(abs(x), 1)) | signOf(x));
}

Doubles erfc(Doubles x) { return complement(x, 1); }
Doubles normalCdf(Doubles x) { return complement(-x, 0.5) * 0.5; }
Doubles inverseErf(Doubles y) { return inverse(y, 1 - abs(y)); }
Doubles inverseNormalCdf(Doubles p) { return inverse(p + p - 1, choose(p < 0.5, p, 1 - p) * 2) * sqrt2; }

}  // namespace nd::kernels::special
