import { ValueError } from '../../runtime/errors';
import { checkOptions, describe, fail } from '../../runtime/failure';

export interface PrintOptions {
  /** The most digits after the point. 8 by default. */
  precision: number;
  /** A tensor of more elements is summarised. 1,000 by default. */
  threshold: number;
  /** How many positions a summary shows at each end of an axis. 3 by default. */
  edgeitems: number;
  /** Lines break to stay within this many characters. 75 by default. */
  linewidth: number;
  /** Whether small numbers are rounded, instead of bringing on scientific notation. */
  suppress: boolean;
  nanstr: string;
  infstr: string;
  /** What stands before a positive number: nothing (`'-'`), a plus or a space. */
  sign: '-' | '+' | ' ';
  /** How `precision` applies, as in NumPy. */
  floatmode: 'maxprec' | 'maxprec_equal' | 'fixed' | 'unique';
}

/** @internal The options in force. */
export const printOptions: PrintOptions = {
  precision: 8,
  threshold: 1000,
  edgeitems: 3,
  linewidth: 75,
  suppress: false,
  nanstr: 'nan',
  infstr: 'inf',
  sign: '-',
  floatmode: 'maxprec',
};

const MOST_PRECISION = 1000;
const CHOICES: Partial<Record<string, unknown[]>> = {
  sign: ['-', '+', ' '],
  floatmode: ['maxprec', 'maxprec_equal', 'fixed', 'unique'],
};

function checkValue(name: keyof PrintOptions, value: unknown): void {
  const type = typeof printOptions[name];
  if (typeof value !== type) fail(TypeError, `${name} must be a ${type}, got ${describe(value)}`);
  if (CHOICES[name]?.includes(value) === false) {
    fail(ValueError, `${name} must be one of ${JSON.stringify(CHOICES[name])}, got ${JSON.stringify(value)}`);
  }
  if (typeof value !== 'number') return;
  if (value !== Math.floor(value)) fail(TypeError, `${name} must be an integer, got ${value}`);
  if (value < 0 || (name === 'precision' && value > MOST_PRECISION)) fail(ValueError, `${name} cannot be ${value}`);
}

/** @internal The options in force with some changed, after checking those. */
export function withChanges(changes: Partial<PrintOptions>): PrintOptions {
  checkOptions(changes, Object.keys(printOptions));
  const given = Object.entries(changes).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of given) checkValue(name as keyof PrintOptions, value);
  return { ...printOptions, ...Object.fromEntries(given) };
}
