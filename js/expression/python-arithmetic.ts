// The operators between values that are not tensors, where Python's own rules hold and not NumPy's.
import { type Complex, dtypeNamed } from '../core/dtypes';
import type { Tensor } from '../core/tensor';
import { OverflowError, ValueError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import { arrayFunction } from './array-functions';
import { BINARY_OPERATORS, COMPARISON, SUM } from './operators';
import {
  describeValue,
  Entity,
  integerOf,
  isScalar,
  itemOf,
  limitItems,
  type Scalar,
  Sequence,
  toArgument,
  type Value,
} from './values';

/** Python's ZeroDivisionError. Users see it as a ValueError. */
export class DivisionByZero extends ValueError {}

/** Keeps `9 ** 9 ** 9` from running for hours. */
const MOST_BITS = 16_384;

const bitsOf = (n: bigint): number => n.toString(2).length;
const isInteger = (value: Value): value is bigint | boolean => typeof value === 'bigint' || typeof value === 'boolean';
export const isReal = (value: Value): value is bigint | boolean | number =>
  typeof value === 'number' || isInteger(value);

function limitBits(bits: number): void {
  if (bits > MOST_BITS) fail(OverflowError, `an integer can have at most ${MOST_BITS} bits`);
}

function finite(value: number): number {
  return Number.isFinite(value) ? value : fail(OverflowError, 'the result is too large for a float');
}

export const floatOf = (x: bigint | boolean | number): number => (typeof x === 'number' ? x : finite(Number(x)));

function unsupported(sign: string, ...operands: Value[]): never {
  return fail(TypeError, `${sign} is not supported for ${operands.map(describeValue).join(' and ')}`);
}

/** `a / b` with one rounding, also where they are too large for floats. */
function ratio(a: bigint, b: bigint): number {
  if (Number.isSafeInteger(Number(a)) && Number.isSafeInteger(Number(b))) return Number(a) / Number(b);
  const shift = 64 + bitsOf(b) - bitsOf(a);
  const [top, bottom] = shift > 0 ? [a << BigInt(shift), b] : [a, b << BigInt(-shift)];
  // An odd last bit stands for a remainder, which breaks a tie in the rounding.
  const quotient = 2n * (top / bottom) + (top % bottom === 0n ? 0n : a < 0n === b < 0n ? 1n : -1n);
  const half = (shift + 1) >> 1;
  return a === 0n ? 0 / Math.sign(Number(b)) : finite((Number(quotient) / 2 ** half) * 2 ** (half - shift - 1));
}

const modulo = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;

/** Undefined where the operands must become floats. */
function onIntegers(sign: string, a: bigint, b: bigint): Scalar | undefined {
  if ((sign === '<<' || sign === '>>') && b < 0n) fail(ValueError, 'the count of a shift must not be negative');
  switch (sign) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      if (!Number.isFinite(Number(a) * Number(b))) limitBits(bitsOf(a) + bitsOf(b));
      return a * b;
    case '/':
      return ratio(a, b);
    case '//':
      return (a - modulo(a, b)) / b;
    case '%':
      return modulo(a, b);
    case '**':
      if (b < 0n) return undefined;
      // The powers of -1, 0 and 1 repeat, and engines refuse huge exponents.
      if (a * a <= 1n) return a ** (b > 2n ? 2n - (b % 2n) : b);
      limitBits((bitsOf(a < 0n ? -a : a) - 1) * Number(b));
      return a ** b;
    case '<<':
      if (a !== 0n) limitBits(bitsOf(a) + Number(b));
      return a && a << b;
    case '>>':
      return a >> b;
    case '&':
      return a & b;
    case '|':
      return a | b;
    default:
      return a ^ b;
  }
}

/** Computes in C++, whose answers are the same in every engine. */
function throughTensors(name: string, ...operands: (number | Complex)[]): Scalar {
  return itemOf(arrayFunction(name).run(...operands.map(toArgument)) as Tensor) as Scalar;
}

function onFloats(sign: string, name: string, a: number, b: number): Scalar {
  if (sign === '+') return a + b;
  if (sign === '-') return a - b;
  if (sign === '*') return a * b;
  if (sign === '/') return a / b;
  const mayOverflow = sign === '**' && Number.isFinite(a) && Number.isFinite(b);
  if (mayOverflow && a < 0 && !Number.isInteger(b)) return throughTensors(name, { re: a, im: 0 }, b);
  const result = sign === '**' && b === 2 ? a * a : (throughTensors(name, a, b) as number);
  return mayOverflow ? finite(result) : result;
}

const partsOf = (z: Scalar): (bigint | boolean | number)[] => (isReal(z) ? [z, 0] : [z.re, z.im]);

const isZero = (z: Scalar): boolean =>
  typeof z === 'object' ? z.re === 0 && z.im === 0 : z === 0 || z === 0n || z === false;

/** One name for all spellings of a dtype. What is no dtype stays as it is. */
function dtypeNameOf(value: Value): Value {
  const spelling = value instanceof Entity ? value.dtype : value;
  try {
    return typeof spelling === 'string' ? dtypeNamed(spelling).name : value;
  } catch {
    return value;
  }
}

function areEqual(a: Value, b: Value): boolean {
  if (isScalar(a) && isScalar(b)) return partsOf(a).every((part, i) => part <= partsOf(b)[i] && part >= partsOf(b)[i]);
  if (a instanceof Sequence && b instanceof Sequence) {
    const isAlike = a.isTuple === b.isTuple && a.items.length === b.items.length;
    return isAlike && a.items.every((item, i) => areEqual(item, b.items[i]));
  }
  const comparesDTypes = [a, b].some((value) => value instanceof Entity && value.dtype !== undefined);
  const [left, right] = [a, b].map(comparesDTypes ? dtypeNameOf : itemOf);
  return left === a && right === b ? a === b : areEqual(left, right);
}

function compare(sign: string, a: Value, b: Value): boolean {
  if (sign === '==' || sign === '!=') return areEqual(a, b) === (sign === '==');
  if (!isReal(a) || !isReal(b)) unsupported(sign, a, b);
  return sign === '<' ? a < b : sign === '<=' ? a <= b : sign === '>' ? a > b : a >= b;
}

const countOf = (value: Value): number =>
  value instanceof Sequence ? value.items.reduce<number>((sum, item) => sum + (countOf(item) || 1), 0) : 1;

/** `+` joins tuples or lists, and `*` repeats one. */
function onSequences(sign: string, a: Value, b: Value): Sequence {
  const [sequence, other]: Value[] = a instanceof Sequence ? [a, b] : [b, a];
  if (!(sequence instanceof Sequence)) unsupported(sign, a, b);
  const { items, isTuple } = sequence;
  if (sign === '+' && other instanceof Sequence && other.isTuple === isTuple) {
    limitItems(countOf(a) + countOf(b));
    return new Sequence([...items, ...other.items], isTuple);
  }
  // `[1, 2] * 2.0` must not repeat the list for someone who meant to scale it.
  if (sign !== '*' || !isInteger(other)) unsupported(sign, a, b);
  const times = items.length && Math.max(Number(integerOf(other)), 0);
  limitItems(countOf(sequence) * times);
  return new Sequence(Array<readonly Value[]>(times).fill(items).flat(), isTuple);
}

export function pythonBinary(sign: string, a: Value, b: Value): Value {
  const { name, precedence } = BINARY_OPERATORS.get(sign)!;
  if (precedence === COMPARISON) return compare(sign, a, b);
  if (!isScalar(a) || !isScalar(b)) return onSequences(sign, a, b);
  const isBitwise = precedence < SUM;
  if (sign === '@' || (isBitwise && !(isInteger(a) && isInteger(b)))) unsupported(sign, a, b);
  const isInverse = sign === '**' && (isReal(b) ? Number(b) < 0 && b !== -Infinity : b.re < 0 || b.im !== 0);
  const divisor = isInverse ? a : sign[0] === '/' || sign === '%' ? b : undefined;
  if (divisor !== undefined && isZero(divisor)) fail(DivisionByZero, 'division by zero');

  const exact = isInteger(a) && isInteger(b) ? onIntegers(sign, BigInt(a), BigInt(b)) : undefined;
  if (exact !== undefined) {
    return typeof a === 'boolean' && typeof b === 'boolean' && '&|^'.includes(sign) ? exact !== 0n : exact;
  }
  if (isReal(a) && isReal(b)) return onFloats(sign, name, floatOf(a), floatOf(b));
  return throughTensors(name, isReal(a) ? floatOf(a) : a, isReal(b) ? floatOf(b) : b);
}

export function pythonUnary(sign: string, a: Value): Value {
  if (isInteger(a)) return sign === '-' ? -BigInt(a) : sign === '~' ? ~BigInt(a) : BigInt(a);
  if (sign === '~' || !isScalar(a)) unsupported(sign, a);
  return sign === '+' ? a : typeof a === 'number' ? -a : { re: -a.re, im: -a.im };
}

export function pythonAbs(a: Scalar): Value {
  if (isInteger(a)) return pythonUnary(BigInt(a) < 0n ? '-' : '+', a);
  return typeof a === 'number' ? Math.abs(a) : throughTensors('abs', a);
}
