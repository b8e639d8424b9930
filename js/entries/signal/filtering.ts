// Applying linear filters, forwards alone or forwards and backwards.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, choiceOf, integerOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { type ComputedDType, computedDType, numericOf, perAxis, sliceAlong } from '../shared/tensors';
import { type Cascade, cascadeOfPolynomials, cascadeOfSections, orderOf, runCascade, steadyState } from './cascade';
import { extendedAlong } from './extension';

/** The result of the coefficients C on the operands X. */
export type Filtered<C, X = never> = nd.Tensor<
  [Extract<nd.DTypeOf<C | X>, nd.ComplexDType>] extends [never]
    ? [nd.DTypeOf<C>] extends ['float64']
      ? 'float64'
      : 'float32' | 'float64'
    : ComputedDType
>;

export interface FilterOptions<Z = null> {
  /** By default, the last. */
  axis?: number;
  /** The state to start from. With it, the result is the output and the last state, which can start the next block. */
  zi?: Z;
}

export interface ZeroPhaseOptions {
  /** By default, the last. */
  axis?: number;
  /** How the signal is extended at both ends. By default, `'odd'`. */
  padtype?: 'odd' | 'even' | 'constant' | null;
  /** By how many samples. The signal must be longer. By default, three times the length of the filter. */
  padlen?: number | null;
}

type In = nd.TensorLike;

interface Lfilter {
  <B extends In, A extends In, X extends In, Z extends In>(
    b: B,
    a: A,
    x: X,
    ...rest: [axis: number, zi: Z] | [options: FilterOptions<Z> & { zi: Z }]
  ): [y: Filtered<B, A | X | Z>, zf: Filtered<B, A | X | Z>];
  <B extends In, A extends In, X extends In>(
    b: B,
    a: A,
    x: X,
    ...rest: nd.Params<[axis: number], FilterOptions>
  ): Filtered<B, A | X>;
}

interface Sosfilt {
  <S extends In, X extends In, Z extends In>(
    sos: S,
    x: X,
    ...rest: [axis: number, zi: Z] | [options: FilterOptions<Z> & { zi: Z }]
  ): [y: Filtered<S, X | Z>, zf: Filtered<S, X | Z>];
  <S extends In, X extends In>(sos: S, x: X, ...rest: nd.Params<[axis: number], FilterOptions>): Filtered<S, X>;
}

/** SciPy's state has the delays in place of the signal's axis. For sections, an axis in front counts them. */
function filtered(cascade: Cascade, hasSections: boolean, args: Arguments): nd.Tensor | nd.Tensor[] {
  const x = numericOf('x', args.x);
  const axis = axisOf(args.axis, x.ndim);
  if (args.zi === null) {
    return nd.asarray(runCascade(cascade, x, axis, nd.zeros([]))[0], computedDType(...cascade.given, x));
  }

  const zi = numericOf('zi', args.zi);
  const shape = x.shape.with(axis, orderOf(cascade));
  if (hasSections) shape.unshift(cascade.sections.shape[0]);
  const fits = (length: number, i: number) => length === shape[i] || (length === 1 && !hasSections);
  if (zi.ndim !== shape.length || !zi.shape.every(fits)) {
    fail(nd.ValueError, `zi must have shape [${shape.join(', ')}], got [${zi.shape.join(', ')}]`);
  }
  const stateAxes = [0, axis + 1];
  const [output, state] = runCascade(
    cascade,
    x,
    axis,
    nd.moveaxis(hasSections ? zi : zi.get(null), stateAxes, [-2, -1]),
  );
  const zf = nd.moveaxis(state, [-2, -1], stateAxes).reshape(shape);
  return [output, zf].map((result) => nd.asarray(result, computedDType(...cascade.given, x, zi)));
}

/**
 * Filters `x` with the transfer function whose numerator is `b` and whose denominator is `a`.
 * @example signal.lfilter([1], [1, -0.5], [1, 0, 0]) // [1, 0.5, 0.25]
 */
export const lfilter = define<Lfilter>('lfilter(b, a, x, axis=-1, zi=null)', (args) =>
  filtered(cascadeOfPolynomials(args.b, args.a), false, args),
);

/**
 * Filters `x` with second-order sections, one after another. Each row of `sos` is `[b0, b1, b2, 1, a1, a2]`.
 * @example signal.sosfilt([[1, 0, 0, 1, -0.5, 0]], [1, 0, 0]) // [1, 0.5, 0.25]
 */
export const sosfilt = define<Sosfilt>('sosfilt(sos, x, axis=-1, zi=null)', (args) =>
  filtered(cascadeOfSections(args.sos), true, args),
);

const initialState = (cascade: Cascade) => nd.asarray(steadyState(cascade), computedDType(...cascade.given));

/**
 * The state of `lfilter` after a constant input of 1. Times the first sample, it starts a filter without a transient.
 * @example signal.lfilterZi([1], [1, -0.5]) // [1]
 */
export const lfilterZi = define<<B extends In, A extends In>(b: B, a: A) => Filtered<B, A>>(
  'lfilterZi(b, a)',
  ({ b, a }) => initialState(cascadeOfPolynomials(b, a)).reshape([-1]),
);

/**
 * The state of `sosfilt` after a constant input of 1.
 * @example signal.sosfiltZi([[1, 0, 0, 1, -0.5, 0]]) // [[1, 0]]
 */
export const sosfiltZi = define<<S extends In>(sos: S) => Filtered<S>>('sosfiltZi(sos)', ({ sos }) =>
  initialState(cascadeOfSections(sos)),
);

/** Each pass starts in the steady state for its first sample. */
function filteredBothWays(cascade: Cascade, filterLength: number, args: Arguments): nd.Tensor {
  const x = numericOf('x', args.x);
  const axis = axisOf(args.axis, x.ndim);
  const length = x.shape[axis];
  const padtype = choiceOf('padtype', args.padtype, ['odd', 'even', 'constant', null]);
  const margin = padtype === null ? 0 : integerOf('padlen', args.padlen ?? 3 * filterLength, 0);
  if (length <= margin)
    fail(nd.ValueError, `x must be longer than padlen, which is ${margin}, but has ${length} samples`);

  const steady = steadyState(cascade);
  const pass = (input: nd.Tensor, backwards: boolean) => {
    const first = input.get(...perAxis<number | string>(x, axis, backwards ? -1 : 0, ':'), null, null);
    return runCascade(cascade, input, axis, steady.multiply(first), backwards)[0];
  };
  // Integers are converted first, since an odd extension may leave their range.
  const padded = padtype === null ? x : extendedAlong(nd.asarray(x, computedDType(x)), axis, margin, padtype);
  const output = sliceAlong(pass(pass(padded, false), true), axis, margin, margin + length);
  return nd.asarray(output, computedDType(...cascade.given, x));
}

type ZeroPhaseParams<O = unknown> = nd.Params<
  [axis: number, padtype: ZeroPhaseOptions['padtype'], padlen: number | null],
  ZeroPhaseOptions & O
>;

/**
 * Runs `lfilter` forwards and then backwards, so that nothing is delayed and the gain is squared.
 * @example signal.filtfilt([0.5, 0.5], 1, [0, 0, 4, 0, 0], { padlen: 1 }) // [0, 1, 2, 1, 0]
 */
export const filtfilt = define<
  <B extends In, A extends In, X extends In>(
    b: B,
    a: A,
    x: X,
    ...rest: ZeroPhaseParams<{ method?: 'pad' }>
  ) => Filtered<B, A | X>
>('filtfilt(b, a, x, axis=-1, padtype="odd", padlen=null, method="pad", !irlen)', (args) => {
  if (args.method === 'gust') fail(nd.ValueError, `SciPy's method "gust" is not supported`);
  choiceOf('method', args.method, ['pad']);
  const cascade = cascadeOfPolynomials(args.b, args.a);
  return filteredBothWays(cascade, orderOf(cascade) + 1, args);
});

/**
 * Runs `sosfilt` forwards and then backwards, so that nothing is delayed and the gain is squared.
 * @example signal.sosfiltfilt([[0.5, 0.5, 0, 1, 0, 0]], [0, 0, 4, 0, 0], { padlen: 1 }) // [0, 1, 2, 1, 0]
 */
export const sosfiltfilt = define<
  <S extends In, X extends In>(sos: S, x: X, ...rest: ZeroPhaseParams) => Filtered<S, X>
>('sosfiltfilt(sos, x, axis=-1, padtype="odd", padlen=null)', (args) => {
  const cascade = cascadeOfSections(args.sos);
  // A section whose last coefficients are zero is of first order.
  const secondDelays = nd.countNonzero(cascade.sections.get('...', 2), { axis: 0 }).max().item();
  return filteredBothWays(cascade, cascade.sections.shape[0] + secondDelays + 1, args);
});
