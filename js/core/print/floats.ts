// NumPy's rules for printing floats and complex numbers.
import type { Complex } from '../dtypes';
import { exponentText, type FloatType, splitAtPoint, withFractionDigits, withSignificantDigits } from './decimal';
import type { PrintOptions } from './options';

const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);
export const signOf = (value: number, plus: boolean): string => (isNegative(value) ? '-' : plus ? '+' : '');

export function longest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, text.length), 0);
}

function needsExponents(finite: number[], type: FloatType, suppress: boolean): boolean {
  const magnitudes = finite.map(Math.abs).filter((magnitude) => magnitude > 0);
  const most = magnitudes.reduce((a, b) => Math.max(a, b), 0);
  const least = magnitudes.reduce((a, b) => Math.min(a, b), Infinity);
  if (most >= 10 ** Math.min(8, type.decimals)) return true;
  return !suppress && (least < type.round(1e-4) || type.round(most / least) > 1000);
}

/** For each magnitude, what stands before the point and what after it, the latter all of one width. */
type Columns = [string, string][];

function scientific(magnitudes: number[], type: FloatType, { precision, floatmode }: PrintOptions): Columns {
  const needed = magnitudes.map((magnitude) => {
    const shortest = type.shortest(magnitude);
    const fits = floatmode === 'unique' || shortest.digits.length <= precision + 1;
    return fits && floatmode !== 'fixed' ? shortest : withSignificantDigits(magnitude, precision + 1);
  });
  const count = floatmode === 'fixed' ? precision + 1 : longest(needed.map(({ digits }) => digits));
  const width = Math.max(longest(needed.map(({ exponent }) => String(Math.abs(exponent)))), 2);
  return needed.map((decimal, i) => {
    const { digits, exponent } = decimal.digits.length < count ? withSignificantDigits(magnitudes[i], count) : decimal;
    return [digits[0], digits.slice(1).padEnd(count - 1, '0') + exponentText(exponent, width)];
  });
}

function positional(magnitudes: number[], type: FloatType, { precision, floatmode }: PrintOptions): Columns {
  const roundedTo = (count: number, magnitude: number): [string, string] =>
    splitAtPoint(withFractionDigits(magnitude, count));
  const needed = magnitudes.map((magnitude) => {
    const shortest = splitAtPoint(type.shortest(magnitude));
    return floatmode === 'unique' || shortest[1].length <= precision ? shortest : roundedTo(precision, magnitude);
  });
  const width = floatmode === 'fixed' ? precision : longest(needed.map(([, fraction]) => fraction));
  if (floatmode === 'maxprec' || floatmode === 'unique') {
    return needed.map(([whole, fraction]) => [whole, fraction.padEnd(width)]);
  }
  return magnitudes
    .map((magnitude) => roundedTo(width, magnitude))
    .map(([whole, fraction]) => [whole, fraction.padEnd(width, '0')]);
}

/** The texts of the floats in a tensor, of one width and with their points in line. */
export function formatFloats(values: number[], type: FloatType, options: PrintOptions): string[] {
  const { sign, nanstr, infstr } = options;
  const finite = values.filter(Number.isFinite);
  const format = needsExponents(finite, type, options.suppress) ? scientific : positional;
  const texts = format(finite.map(Math.abs), type, options).map(
    ([before, after], i) => `${signOf(finite[i], sign === '+')}${before}.${after}`,
  );
  let width = Math.max(longest(texts), 1) + (sign === ' ' && !finite.some(isNegative) ? 1 : 0);
  if (finite.length < values.length) {
    width = Math.max(width, nanstr.length, infstr.length + (sign !== '-' || values.includes(-Infinity) ? 1 : 0));
  }
  let next = 0;
  const textOf = (value: number): string =>
    Number.isFinite(value) ? texts[next++] : signOf(value, sign === '+') + (Number.isNaN(value) ? nanstr : infstr);
  return values.map((value) => textOf(value).padStart(width));
}

export function formatComplexes(values: Complex[], type: FloatType, options: PrintOptions): string[] {
  const parts = (part: keyof Complex): number[] => values.map((value) => value[part]);
  const imaginary = formatFloats(parts('im'), type, { ...options, sign: '+' });
  return formatFloats(parts('re'), type, options).map((real, i) => real + imaginary[i].replace(/ *$/, 'j$&'));
}

/** One float on its own, with all the digits that it needs. */
export function formatLoneFloat(value: number, type: FloatType, { plus = false, wholeSuffix = '.0' } = {}): string {
  const sign = signOf(value, plus);
  if (!Number.isFinite(value)) return sign + (Number.isNaN(value) ? 'nan' : 'inf');
  const magnitude = Math.abs(value);
  const decimal = type.shortest(magnitude);
  const limit = type.decimals > 6 ? 1e16 : 10 ** type.decimals;
  if (magnitude !== 0 && (magnitude < 1e-4 || magnitude >= limit)) {
    return sign + decimal.digits.replace(/^.(?=.)/, '$&.') + exponentText(decimal.exponent);
  }
  const [whole, fraction] = splitAtPoint(decimal);
  return sign + whole + (fraction === '' ? wholeSuffix : `.${fraction}`);
}

export function formatLoneComplex({ re, im }: Complex, type: FloatType): string {
  const part = (value: number, plus: boolean): string => formatLoneFloat(value, type, { plus, wholeSuffix: '' });
  return Object.is(re, 0) ? `${part(im, false)}j` : `(${part(re, false)}${part(im, true)}j)`;
}
