import * as nd from 'ndwasm';
import { areComparable, Comparison, contrast, type Tolerance } from '../inspect/comparison';
import { describeDType, isInexact, isNumeric } from '../inspect/dtypes';
import { formatShape } from '../inspect/text';

/** The tolerances of `toBeAllClose`: an element passes if `|received - expected| <= atol + rtol * |expected|`. */
export interface CloseOptions {
  /** 1e-5 by default. */
  rtol?: number;
  /** 1e-8 by default. */
  atol?: number;
  /** Whether NaN agrees with NaN, as it does by default. */
  equalNan?: boolean;
}

interface MatcherContext {
  isNot?: boolean;
  promise?: string;
  utils: { matcherHint(name: string, received?: string, expected?: string, options?: object): string };
}

interface MatcherResult {
  pass: boolean;
  message(): string;
}

const ROLES = ['received', 'expected'] as const;
const DEFAULT_TOLERANCE: Tolerance = { rtol: 1e-5, atol: 1e-8, equalNan: true };

/** Also true of a tensor from another copy of the library, as after `jest.resetModules()`. */
export function isTensor(value: unknown): value is nd.Tensor {
  const candidate = value as Partial<nd.Tensor> | null | undefined;
  return typeof candidate?.tobytes === 'function' && typeof candidate.dtype === 'string';
}

const hasDType = (value: unknown): boolean => isTensor(value) || ArrayBuffer.isView(value);

export function toTensor(value: unknown, role: string): nd.Tensor {
  try {
    const isForeign = isTensor(value) && !((value as unknown) instanceof nd.Tensor);
    if (isForeign) return nd.frombuffer(value.tobytes(), value.dtype).reshape(value.shape);
    return nd.asarray(value as nd.TensorLike);
  } catch (cause) {
    throw new TypeError(`The ${role} value must be a tensor or a nested array: ${(cause as Error).message}`, { cause });
  }
}

/** Plain numbers take the dtype of the tensor beside them, so that 0.1 equals the float32 nearest to it. */
function adapt(literal: nd.Tensor, dtype: nd.DType): nd.Tensor {
  if (!isNumeric(literal.dtype) || !isNumeric(dtype)) return literal;
  const cast = literal.astype(dtype);
  const keepsMeaning = isInexact(dtype)
    ? nd.canCast(literal.dtype, dtype, 'same_kind') && nd.arrayEqual(nd.isfinite(cast), nd.isfinite(literal))
    : nd.arrayEqual(cast, literal);
  return keepsMeaning ? cast : literal;
}

function differences(received: unknown, expected: unknown, tolerance?: Tolerance): string[] {
  let [a, b] = [toTensor(received, 'received'), toTensor(expected, 'expected')];
  const bothTyped = hasDType(received) && hasDType(expected);
  if (!tolerance && hasDType(received) && !bothTyped) b = adapt(b, a.dtype);
  if (!tolerance && hasDType(expected) && !bothTyped) a = adapt(a, b.dtype);
  if (tolerance && b.ndim === 0 && a.size > 0) b = nd.broadcastTo(b, a.shape);

  const shapes = contrast('shapes', ROLES, [a.shape, b.shape].map(formatShape));
  const isCounts = !bothTyped && [a, b].every(({ dtype }) => /^(int|datetime|timedelta)64/.test(dtype));
  const comparable = isCounts || areComparable(a, b);
  const dtypes = comparable && (tolerance || !bothTyped) ? [] : contrast('dtypes', ROLES, [a, b].map(describeDType));
  if (shapes.length > 0 || !comparable) return [...shapes, ...dtypes];
  return [...dtypes, ...new Comparison(a.shape, tolerance).add(a, b).report(ROLES)];
}

function judge(context: MatcherContext, name: string, pair: [unknown, unknown], tolerance?: Tolerance): MatcherResult {
  const found = nd.scope(() => differences(...pair, tolerance));
  const show = (value: unknown, role: string): string => {
    const text = nd.scope(() => String(toTensor(value, role)));
    return `${role}: ${text.replaceAll('\n', '\n          ')}`;
  };
  const message = (): string =>
    [
      context.utils.matcherHint(name, undefined, undefined, { isNot: context.isNot, promise: context.promise }),
      '',
      ...(found.length > 0 ? found : ['No element differs']),
      ...(tolerance ? [`Tolerance: rtol ${tolerance.rtol}, atol ${tolerance.atol}`] : []),
      '',
      show(pair[1], 'Expected'),
      show(pair[0], 'Received'),
    ].join('\n');
  return { pass: found.length === 0, message };
}

function toleranceOf(options: CloseOptions): Tolerance {
  const fail = (problem: string): never => {
    throw new TypeError(`toBeAllClose: ${problem}`);
  };
  if (typeof options !== 'object' || options === null) fail('the options must be an object such as { atol: 1e-6 }');
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(DEFAULT_TOLERANCE, name)) fail(`unknown option '${name}'; use rtol, atol or equalNan`);
    if (name === 'equalNan' && typeof value !== 'boolean') fail('equalNan must be a boolean');
    if (name !== 'equalNan' && !(typeof value === 'number' && value >= 0)) fail(`${name} must be a number from 0 up`);
  }
  return { ...DEFAULT_TOLERANCE, ...Object.fromEntries(given) };
}

/** Makes `toEqual` and its relatives compare two tensors as `toEqualTensor` does. */
export function equalityTester(a: unknown, b: unknown): boolean | undefined {
  return isTensor(a) && isTensor(b) ? nd.scope(() => differences(a, b).length === 0) : undefined;
}

export const matchers = {
  toEqualTensor(this: MatcherContext, received: unknown, expected: unknown): MatcherResult {
    return judge(this, 'toEqualTensor', [received, expected]);
  },
  toBeAllClose(this: MatcherContext, received: unknown, expected: unknown, options: CloseOptions = {}): MatcherResult {
    return judge(this, 'toBeAllClose', [received, expected], toleranceOf(options));
  },
};
