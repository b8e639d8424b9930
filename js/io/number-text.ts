// One number as text, in NumPy's formats.
import { integerOf, withKeywords } from '../core/arguments';
import type { DType } from '../core/dtypes';
import { Float } from '../core/float';
import { cutOff, type Decimal, exponentText, FloatType, splitAtPoint } from '../core/print/decimal';
import { signOf } from '../core/print/floats';
import { Tensor } from '../core/tensor';
import type { Params } from '../core/types';
import { ValueError } from '../runtime/errors';
import { describe, fail } from '../runtime/failure';

/** A number, a bigint, or a tensor without axes. */
export type OneNumber = number | bigint | Tensor;

const MOST_CHARACTERS = 1_000_000;

function countOf(name: string, value: unknown): number | undefined {
  if (value === undefined) return undefined;
  const count = Number(integerOf(name, value));
  if (count < 0 || count > MOST_CHARACTERS)
    fail(ValueError, `${name} must be from 0 to ${MOST_CHARACTERS}, got ${count}`);
  return count;
}

function flagOf(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : fail(TypeError, `${name} must be a boolean, got ${describe(value)}`);
}

/**
 * An integer in binary. A negative one has a minus sign, or with a `width` is in two's complement.
 * @example nd.binaryRepr(-3, { width: 5 }) // '11101'
 */
export const binaryRepr = withKeywords<
  (num: OneNumber, ...rest: Params<[width: number | null], { width?: number | null }>) => string
>('binaryRepr', 'num width', (num: unknown, width: unknown) => {
  const value = BigInt(integerOf('num', num));
  const bits = countOf('width', width);
  if (bits === undefined) return value.toString(2);
  if (value !== (value < 0 ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value))) {
    fail(ValueError, `${value} does not fit in a width of ${bits} bits`);
  }
  return BigInt.asUintN(bits, value).toString(2).padStart(bits, '0');
});

/**
 * An integer in a base from 2, the default, to 36. `padding` is a number of zeros to put before the digits.
 * @example nd.baseRepr(255, 16) // 'FF'
 */
export const baseRepr = withKeywords<
  (number: OneNumber, ...rest: Params<[base: number, padding: number], { base?: number; padding?: number }>) => string
>('baseRepr', 'number base padding', (number: unknown, base: unknown = 2, padding: unknown) => {
  const value = BigInt(integerOf('number', number));
  const radix = Number(integerOf('base', base));
  if (radix < 2 || radix > 36) fail(ValueError, `base must be from 2 to 36, got ${radix}`);
  const digits = value === 0n ? '' : (value < 0 ? -value : value).toString(radix).toUpperCase();
  return (value < 0 ? '-' : '') + '0'.repeat(countOf('padding', padding) ?? 0) + digits || '0';
});

/** What happens to zeros after the point: `'k'` keeps them, `'.'` drops them, `'0'` leaves one, and `'-'` drops the point too. */
export type ZeroTrim = 'k' | '.' | '0' | '-';

export interface FloatFormatOptions {
  /** The most digits to give, or without `unique` the exact number. */
  precision?: number | null;
  /** Whether to stop at the digits that tell the value from its neighbours in its dtype, which is the default. */
  unique?: boolean;
  trim?: ZeroTrim;
  /** Whether a positive value has a plus sign. */
  sign?: boolean;
  /** Spaces are added until this many characters stand before the point. */
  padLeft?: number | null;
  /** With `unique`, the least number of digits to give. */
  minDigits?: number | null;
}

export interface PositionalOptions extends FloatFormatOptions {
  /** Whether `precision` and `minDigits` count the digits after the point, which is the default, or all of them. */
  fractional?: boolean;
  /** Spaces are added until this many characters stand after the point. */
  padRight?: number | null;
}

export interface ScientificOptions extends FloatFormatOptions {
  /** The least number of digits in the exponent. 2 by default. */
  expDigits?: number | null;
}

type Notation = 'fractional' | 'significant' | 'scientific';

const floatTypes: Partial<Record<DType, FloatType>> = {};

function floatOf(x: unknown): [value: number, type: FloatType] {
  const isTensor = x instanceof Tensor && x.ndim === 0;
  const item = isTensor || x instanceof Float ? x.valueOf() : x;
  if (typeof item !== 'number' && typeof item !== 'bigint')
    fail(TypeError, `x must be a real number, got ${describe(x)}`);
  const dtype = isTensor && x.dtype.includes('float') ? x.dtype : 'float64';
  return [Number(item), (floatTypes[dtype] ??= new FloatType(dtype))];
}

/** Gives the text up to any exponent, and that exponent. It is undefined for an infinity or a NaN. */
function formatDigits(x: unknown, notation: Notation, options: FloatFormatOptions): [string, number?] {
  const { trim = 'k' } = options;
  const unique = flagOf('unique', options.unique ?? true);
  const sign = flagOf('sign', options.sign ?? false);
  const most = countOf('precision', options.precision);
  const least = unique ? countOf('minDigits', options.minDigits) : most;
  const padLeft = countOf('padLeft', options.padLeft) ?? 0;
  if (!['k', '.', '0', '-'].includes(trim)) fail(TypeError, "trim must be 'k', '.', '0' or '-'");
  if (!unique && most === undefined) fail(TypeError, 'precision is needed when unique is false');
  if (most === 0 && notation === 'significant') fail(ValueError, 'precision cannot be 0 when fractional is false');
  if (most && (options.minDigits ?? 0) > most) fail(ValueError, 'minDigits cannot exceed precision');
  const [value, type] = floatOf(x);
  if (!Number.isFinite(value)) return [Number.isNaN(value) ? 'nan' : `${signOf(value, sign)}inf`];

  const magnitude = Math.abs(value);
  const uncounted = notation === 'scientific' ? 1 : 0;
  const cutAt = (places: number): Decimal => cutOff(magnitude, places + uncounted, notation === 'fractional', unique);
  let decimal = type.shortest(magnitude);
  const needed = decimal.digits.length - (notation === 'fractional' ? decimal.exponent + 1 : uncounted);
  if (most !== undefined && (needed > most || !unique)) decimal = cutAt(most);
  else if (least !== undefined && needed < least) decimal = cutAt(Math.min(least, most ?? least));

  const [whole, digits] = splitAtPoint(notation === 'scientific' ? { ...decimal, exponent: 0 } : decimal);
  const width = (least ?? 0) - (notation === 'significant' ? whole.length : 0);
  const fraction = trim === 'k' ? digits.padEnd(width, '0') : digits.replace(/0+$/, '') || (trim === '0' ? '0' : '');
  // Before an exponent, NumPy keeps the point if it had to drop zeros after it.
  const point = trim === '-' && (notation === 'scientific' ? digits : fraction) === '' ? '' : '.';
  return [(signOf(value, sign) + whole).padStart(padLeft) + point + fraction, decimal.exponent];
}

type FloatFormat<O> = (x: OneNumber | Float, ...rest: Params<[precision: number | null, unique: boolean], O>) => string;

/** The body gets the arguments after `x` as options, wherever they were given. */
function floatFormat<O>(name: string, keywords: string, body: (x: unknown, options: O) => string): FloatFormat<O> {
  const names = keywords.split(' ');
  return withKeywords(name, `x ${keywords}`, (x: unknown, ...values: unknown[]) => {
    const options: Record<string, unknown> = {};
    values.forEach((value, i) => (options[names[i]] = value));
    return body(x, options as O);
  });
}

/**
 * A float without an exponent. A tensor gets the digits that its dtype needs.
 * @example nd.formatFloatPositional(1e-7) // '0.0000001'
 */
export const formatFloatPositional = floatFormat<PositionalOptions>(
  'formatFloatPositional',
  'precision unique fractional trim sign padLeft padRight minDigits',
  (x, options) => {
    const padRight = countOf('padRight', options.padRight);
    const [text, exponent] = formatDigits(
      x,
      flagOf('fractional', options.fractional ?? true) ? 'fractional' : 'significant',
      options,
    );
    if (exponent === undefined || padRight === undefined) return text;
    return text.padEnd(`${text}.`.indexOf('.') + 1 + padRight);
  },
);

/**
 * A float with an exponent. A tensor gets the digits that its dtype needs.
 * @example nd.formatFloatScientific(1234.5, { precision: 2 }) // '1.23e+03'
 */
export const formatFloatScientific = floatFormat<ScientificOptions>(
  'formatFloatScientific',
  'precision unique trim sign padLeft expDigits minDigits',
  (x, options) => {
    const width = countOf('expDigits', options.expDigits);
    const [text, exponent] = formatDigits(x, 'scientific', options);
    return exponent === undefined ? text : text + exponentText(exponent, width);
  },
);
