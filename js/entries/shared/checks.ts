// Checks of arguments that are not tensors. Each returns the value as the body of a function wants it.
import { AxisError, Tensor, ValueError } from 'ndwasm';
import { describe, fail } from '../../internals';

/** A number, which may be given as a bigint or as a tensor without axes. */
export function numberOf(name: string, value: unknown): number {
  const item: unknown = value instanceof Tensor && value.ndim === 0 ? value.item() : value;
  if (typeof item === 'number' || typeof item === 'bigint') return Number(item);
  return fail(TypeError, `${name} must be a number, got ${describe(value)}`);
}

export function positiveOf(name: string, value: unknown): number {
  const number = numberOf(name, value);
  if (!(number > 0 && number < Infinity)) fail(ValueError, `${name} must be positive and finite, got ${number}`);
  return number;
}

export function integerOf(name: string, value: unknown, least = -Infinity): number {
  const number = numberOf(name, value);
  if (!Number.isInteger(number)) fail(ValueError, `${name} must be a whole number, got ${number}`);
  if (number < least) fail(ValueError, `${name} must be at least ${least}, got ${number}`);
  return number;
}

export function flagOf(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') fail(TypeError, `${name} must be true or false, got ${describe(value)}`);
  return value;
}

export function choiceOf<const C>(name: string, value: unknown, choices: readonly C[]): C {
  if (choices.includes(value as C)) return value as C;
  const got = typeof value === 'string' ? JSON.stringify(value) : describe(value);
  return fail(
    ValueError,
    `${name} must be one of ${choices.map((each) => JSON.stringify(each)).join(', ')}, got ${got}`,
  );
}

/** An axis, counted from 0. */
export function axisOf(value: unknown, ndim: number): number {
  const axis = numberOf('axis', value);
  if (!Number.isInteger(axis)) fail(TypeError, `axis must be a whole number, got ${axis}`);
  if (axis < -ndim || axis >= ndim) fail(AxisError, `axis ${axis} is out of bounds for a tensor of ${ndim} dimensions`);
  return (axis + ndim) % ndim;
}
