// A filter as its zeros, poles and gain: moving it to other frequencies, and writing it in the other forms.
import * as nd from 'ndwasm';

export interface Roots {
  zeros: nd.Tensor;
  poles: nd.Tensor;
  /** A real tensor without axes. */
  gain: nd.Tensor;
}

/** How many zeros lie at infinity. */
const excess = ({ zeros, poles }: Roots) => poles.size - zeros.size;
const followedBy = (roots: nd.Tensor, count: number, value: nd.Scalar) =>
  nd.concatenate([roots, nd.full([count], value)]);

/** The response of an analog filter at the real point s. */
function responseAt({ zeros, poles, gain }: Roots, s: number): nd.Tensor {
  return gain.multiply(nd.real(nd.subtract(s, zeros).prod().divide(nd.subtract(s, poles).prod())));
}

/** Substitutes s / factor for s, which multiplies every frequency. */
export function stretched(filter: Roots, factor: number): Roots {
  const gain = filter.gain.multiply(nd.power(factor, excess(filter)));
  return { zeros: filter.zeros.multiply(factor), poles: filter.poles.multiply(factor), gain };
}

/** Substitutes edge / s for s, which turns a low-pass filter with its edge at 1 into a high-pass one. */
export function inverted(filter: Roots, edge: number): Roots {
  const zeros = followedBy(nd.divide(edge, filter.zeros), excess(filter), 0);
  return { zeros, poles: nd.divide(edge, filter.poles), gain: responseAt(filter, 0) };
}

/** Substitutes s + low * high / s for s, which moves what happened at frequency 0 to the middle of a band. */
export function centred(filter: Roots, low: number, high: number): Roots {
  const split = (roots: nd.Tensor) => {
    const half = nd.asarray(roots, 'complex128').divide(2);
    const offset = nd.sqrt(nd.square(half).subtract(low * high));
    return nd.concatenate([half.add(offset), half.subtract(offset)]);
  };
  return { zeros: followedBy(split(filter.zeros), excess(filter), 0), poles: split(filter.poles), gain: filter.gain };
}

/** The bilinear transform: substitutes (z - 1) / (z + 1) for s. */
export function digitized(filter: Roots): Roots {
  const mapped = (roots: nd.Tensor) => nd.add(1, roots).divide(nd.subtract(1, roots));
  const zeros = followedBy(mapped(filter.zeros), excess(filter), -1);
  return { zeros, poles: mapped(filter.poles), gain: responseAt(filter, 1) };
}

const rootsIn = (roots: nd.Tensor) => nd.asarray(roots, 'complex128').tolist() as nd.Complex[];

function polynomialWith(roots: nd.Tensor): nd.Tensor {
  const timesFactor = (product: nd.Tensor, { re, im }: nd.Complex) => nd.convolve(product, [1, { re: -re, im: -im }]);
  return nd.real(rootsIn(roots).reduce(timesFactor, nd.ones([1]))).copy();
}

export function toPolynomials({ zeros, poles, gain }: Roots): [b: nd.Tensor, a: nd.Tensor] {
  return [polynomialWith(zeros).multiply(gain), polynomialWith(poles)];
}

const distance = (a: nd.Complex, b: nd.Complex) =>
  Math.sqrt((a.re - b.re) * (a.re - b.re) + (a.im - b.im) * (a.im - b.im));
const ORIGIN = { re: 0, im: 0 };

/** One root of each conjugate pair, and then the real ones, of which one at the origin makes the number even. */
function upperRoots(roots: nd.Tensor): nd.Complex[] {
  const all = [...rootsIn(roots), ...(roots.size % 2 === 1 ? [ORIGIN] : [])].sort((a, b) => a.re - b.re);
  const isReal = (root: nd.Complex) => Math.abs(root.im) <= 100 * Number.EPSILON * distance(root, ORIGIN);
  const reals = all.filter(isReal).map(({ re }) => ({ re, im: 0 }));
  return [...all.filter((root) => !isReal(root) && root.im > 0), ...reals];
}

/** Removes the root of least cost and its partner: its conjugate, or else the next best real root. */
function takePair(roots: nd.Complex[], cost: (root: nd.Complex) => number): [first: nd.Complex, quadratic: number[]] {
  const take = (candidates: nd.Complex[]) => {
    const best = candidates.reduce((a, b) => (cost(b) < cost(a) ? b : a));
    return roots.splice(roots.indexOf(best), 1)[0];
  };
  const first = take(roots);
  if (first.im !== 0) return [first, [1, -2 * first.re, first.re * first.re + first.im * first.im]];
  const second = take(roots.filter(({ im }) => im === 0));
  return [first, [1, 0 - first.re - second.re, 0 + first.re * second.re]];
}

/**
 * Second-order sections of a digital filter. Each pair of poles gets the zeros nearest to it, which keeps the section's
 * peak low, and the poles nearest to the unit circle come last.
 */
export function toSections(filter: Roots): nd.Tensor {
  const [zeros, poles] = [upperRoots(filter.zeros), upperRoots(filter.poles)];
  const rows: number[][] = poles.length === 0 ? [[1, 0, 0, 1, 0, 0]] : [];
  while (poles.length > 0) {
    const [pole, denominator] = takePair(poles, (root) => Math.abs(1 - distance(root, ORIGIN)));
    const [, numerator] = takePair(zeros, (root) => distance(root, pole));
    rows.unshift([...numerator, ...denominator]);
  }
  const sections = nd.array(rows);
  sections.set(0, ':3', sections.get(0, ':3').multiply(filter.gain));
  return sections;
}
