// Floats of any dtype as decimal digits.
import type { DType } from '../dtypes';
import { floatLimits } from '../float-limits';

/** A magnitude of digits[0].digits[1…] × 10 ** exponent. */
export interface Decimal {
  digits: string;
  exponent: number;
}

function parse(scientific: string): Decimal {
  const mark = scientific.indexOf('e');
  let end = mark;
  while (end > 1 && scientific[end - 1] === '0') end--;
  const digits = scientific[0] + scientific.slice(scientific[1] === '.' ? 2 : 1, end);
  return { digits, exponent: Number(scientific.slice(mark + 1)) };
}

/** Every digit of a finite magnitude. */
function exactly(magnitude: number): Decimal {
  if (magnitude === 0) return { digits: '0', exponent: 0 };
  let halvings = 0;
  for (; !Number.isInteger(magnitude); halvings++) magnitude *= 2;
  const digits = String(BigInt(magnitude) * 5n ** BigInt(halvings));
  return { digits: digits.replace(/0+$/, ''), exponent: digits.length - 1 - halvings };
}

/** Rounded to a number of significant digits. Ties go to even, which JavaScript's own formatting does not do. */
function rounded({ digits, exponent }: Decimal, count: number): Decimal {
  if (digits.length <= count) return { digits, exponent };
  const kept = BigInt(digits.slice(0, Math.max(count, 0)));
  const dropped = count < 0 ? '0' : digits.slice(count);
  const result = String(dropped > '5' || (dropped === '5' && kept % 2n === 1n) ? kept + 1n : kept);
  return result === '0' ? exactly(0) : parse(`${result}e${exponent + result.length - count}`);
}

/**
 * Rounded to a number of significant digits, or with `isFraction` of digits after the point. Unlike the two functions
 * below, it keeps zeros at the end unless it rounds up, as NumPy's formatting of one float does.
 */
export function cutOff(magnitude: number, places: number, isFraction: boolean, padsExact: boolean): Decimal {
  const countIn = ({ exponent }: Decimal): number => (isFraction ? exponent + 1 + places : places);
  let source = parse(magnitude.toExponential());
  if (magnitude === 0) return source;
  // With two digits to drop there is no tie, so the shortest digits round as all of them do. They are far cheaper.
  if (source.digits.length < countIn(source) + 2) source = exactly(magnitude);
  const { digits, exponent } = source;
  const count = countIn(source);
  const result = rounded(source, count);
  if (result.digits === '0') return { digits: '0', exponent: -places };
  if (result.exponent > exponent || !digits.startsWith(result.digits)) return result;
  return { digits: digits.slice(0, count).padEnd(padsExact ? count : 0, '0'), exponent };
}

export function withSignificantDigits(magnitude: number, count: number): Decimal {
  return rounded(exactly(magnitude), count);
}

export function withFractionDigits(magnitude: number, count: number): Decimal {
  const exact = exactly(magnitude);
  return rounded(exact, exact.exponent + 1 + count);
}

/** What printing needs to know of a float dtype. */
export class FloatType {
  /** The decimal digits that it always holds. */
  readonly decimals: number;
  private readonly eps: number;
  private readonly smallestNormal: number;

  constructor(dtype: DType) {
    // With so few bits the shortest digits mislead, as 1.2 does for 1.25. NumPy prints float16 that way, so we do too.
    const [, bits] = floatLimits(dtype);
    const [, , eps, , smallestNormal, , resolution] = floatLimits(
      dtype === 'float16' || bits >= 32 ? dtype : 'float32',
    );
    this.decimals = Math.round(-Math.log10(resolution));
    this.eps = eps;
    this.smallestNormal = smallestNormal;
  }

  /** The nearest value of this type to a magnitude, as though there were no largest. */
  round(magnitude: number): number {
    if (this.eps === Number.EPSILON || magnitude === Infinity) return magnitude;
    const step = Math.max(2 ** Math.floor(Math.log2(magnitude)), this.smallestNormal) * this.eps;
    // Adding 2 ** 52 pushes the fraction out, with ties going to even.
    return (magnitude / step + 2 ** 52 - 2 ** 52) * step;
  }

  /** The fewest digits that tell a magnitude from its neighbours in this type. */
  shortest(magnitude: number): Decimal {
    if (this.eps === Number.EPSILON) return parse(magnitude.toExponential());
    const exact = exactly(magnitude);
    for (let count = 1; ; count++) {
      // At a power of two the gap above is wider, so the nearest decimal may fail where the next one up does not.
      const above = rounded(
        { digits: `${exact.digits.slice(0, count).padEnd(count, '0')}9`, exponent: exact.exponent },
        count,
      );
      const found = [rounded(exact, count), above].find(
        ({ digits, exponent }) => this.round(Number(`0.${digits}e${exponent + 1}`)) === magnitude,
      );
      if (found) return found;
    }
  }
}

/** The digits before and after the point. */
export function splitAtPoint({ digits, exponent }: Decimal): [string, string] {
  if (exponent < 0) return ['0', '0'.repeat(-exponent - 1) + digits];
  return [digits.slice(0, exponent + 1).padEnd(exponent + 1, '0'), digits.slice(exponent + 1)];
}

export function exponentText(exponent: number, width = 2): string {
  return `e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(width, '0')}`;
}
