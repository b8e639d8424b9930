import { requireFunction, withKeywords } from '../core/arguments';
import { arrange, type Punctuation, toDescription, toText } from '../core/print/layout';
import { printOptions, type PrintOptions, withChanges } from '../core/print/options';
import { scope } from '../core/scope';
import type { Tensor } from '../core/tensor';
import type { Params, TensorLike } from '../core/types';
import { calling, checkOptions, describe, fail } from '../runtime/failure';
import { classOf } from '../runtime/host';
import { asarray } from '../ops/creation/creation';

export interface Array2StringOptions
  extends
    Partial<Punctuation>,
    Partial<Pick<PrintOptions, 'precision' | 'threshold' | 'edgeitems' | 'sign' | 'floatmode'>> {
  /** `linewidth` of the print options. */
  maxLineWidth?: number;
  /** `suppress` of the print options. */
  suppressSmall?: boolean;
}

const KEYWORDS = 'maxLineWidth precision suppressSmall separator prefix threshold edgeitems sign floatmode suffix';

/**
 * The elements as NumPy prints them, with options for this call alone.
 * @example nd.array2string([0.123, 2], { precision: 1, separator: ', ' }) // '[0.1, 2. ]'
 */
export function array2string(a: TensorLike, options: Array2StringOptions = {}): string {
  return calling('array2string', () => {
    checkOptions(options, KEYWORDS.split(' '));
    const { separator = ' ', prefix = '', suffix = '', maxLineWidth, suppressSmall, ...changes } = options;
    const punctuation = { separator, prefix, suffix };
    for (const [name, text] of Object.entries(punctuation)) {
      if (typeof text !== 'string') fail(TypeError, `${name} must be a string, got ${describe(text)}`);
    }
    const inForce = withChanges({ ...changes, linewidth: maxLineWidth, suppress: suppressSmall });
    return scope(() => arrange(asarray(a), inForce, punctuation));
  });
}

export type ArrayToText = (
  a: TensorLike,
  ...rest: Params<
    [maxLineWidth: number | null, precision: number | null, suppressSmall: boolean | null],
    Pick<Array2StringOptions, 'maxLineWidth' | 'precision' | 'suppressSmall'>
  >
) => string;

function printer(name: string, print: (tensor: Tensor, options: PrintOptions) => string): ArrayToText {
  return withKeywords(
    name,
    'a maxLineWidth precision suppressSmall',
    (a: TensorLike, linewidth?: number, precision?: number, suppress?: boolean) =>
      scope(() => print(asarray(a), withChanges({ linewidth, precision, suppress }))),
  );
}

/**
 * Python's `repr` of a tensor.
 * @example nd.arrayRepr(Int8Array.of(1, 2)) // 'array([1, 2], dtype=int8)'
 */
export const arrayRepr = printer('arrayRepr', toDescription);

/**
 * Python's `str` of a tensor.
 * @example nd.arrayStr([0.123, 2], { precision: 1 }) // '[0.1 2. ]'
 */
export const arrayStr = printer('arrayStr', toText);

/**
 * A copy of the print options in force.
 * @example nd.getPrintoptions().precision // 8
 */
export function getPrintoptions(): PrintOptions {
  return { ...printOptions };
}

/**
 * Runs a synchronous function with some print options changed, as Python's `with np.printoptions(…)` does.
 * @example nd.printoptions({ precision: 2 }, () => String(nd.array([Math.PI]))) // '[3.14]'
 */
export function printoptions<R>(options: Partial<PrintOptions>, work: () => R): R {
  const before = getPrintoptions();
  calling('printoptions', () => {
    requireFunction(work);
    if (classOf(work) === 'AsyncFunction') fail(TypeError, 'the function must be synchronous');
    setPrintoptions(options);
  });
  try {
    return work();
  } finally {
    Object.assign(printOptions, before);
  }
}

/**
 * Changes how all tensors print from now on. Options that are left out stay as they are.
 * @example nd.setPrintoptions({ precision: 8 }) // undefined
 */
export function setPrintoptions(options: Partial<PrintOptions>): void {
  calling('setPrintoptions', () => Object.assign(printOptions, withChanges(options)));
}
