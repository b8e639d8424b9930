import { arrange, type Punctuation } from '../core/print/layout';
import { printOptions, type PrintOptions, withChanges } from '../core/print/options';
import { scope } from '../core/scope';
import type { TensorLike } from '../core/types';
import { calling, checkOptions, describe, fail } from '../runtime/failure';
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

/**
 * Changes how all tensors print from now on. Options that are left out stay as they are.
 * @example nd.setPrintoptions({ precision: 8 }) // undefined
 */
export function setPrintoptions(options: Partial<PrintOptions>): void {
  calling('setPrintoptions', () => Object.assign(printOptions, withChanges(options)));
}
