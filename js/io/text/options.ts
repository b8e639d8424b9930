// Checks the values of the options for text files.
import { isOptions } from '../../core/binding';
import { ValueError } from '../../runtime/errors';
import { describe, fail } from '../../runtime/failure';
import { excerpt } from '../task';

/** What a value must be, in words and as a test. */
export type Check = [expected: string, accepts: (value: unknown) => boolean];

export const ANYTHING: Check = ['anything', () => true];
export const BOOLEAN: Check = ['true or false', (value) => typeof value === 'boolean'];
export const STRING: Check = ['a string', (value) => typeof value === 'string'];
export const MARK: Check = [
  'some characters of one line',
  (value) => typeof value === 'string' && /^[^\r\n]+$/.test(value),
];
export const NUMBER: Check = ['a number', (value) => typeof value === 'number'];
export const INTEGER: Check = ['an integer', Number.isInteger];
export const COUNT: Check = ['an integer from 0', (value) => Number.isInteger(value) && (value as number) >= 0];
export const FUNCTION: Check = ['a function', (value) => typeof value === 'function'];

export function either(...checks: Check[]): Check {
  return [checks.map(([expected]) => expected).join(' or '), (value) => checks.some(([, accepts]) => accepts(value))];
}

export function oneOf(...values: unknown[]): Check {
  return [values.map((value) => JSON.stringify(value)).join(' or '), (value) => values.includes(value)];
}

export function listOf([expected, accepts]: Check): Check {
  return [`a list with ${expected} in each place`, (value) => Array.isArray(value) && value.every(accepts)];
}

export const oneOrMore = (check: Check): Check => [`${check[0]}, or a list of them`, either(check, listOf(check))[1]];

export function byColumn([expected, accepts]: Check): Check {
  return [
    `an object with ${expected} for each column`,
    (value) => isOptions(value) && Object.values(value).every(accepts),
  ];
}

/** Null and undefined always pass. */
export function checkValues(options: object, checks: Record<string, Check>): void {
  for (const [name, value] of Object.entries(options)) {
    if (value == null || !Object.hasOwn(checks, name) || checks[name][1](value)) continue;
    const [expected, accepts] = checks[name];
    const shown = (own: unknown): string => (typeof own === 'string' ? excerpt(own) : describe(own));
    const isBadList = Array.isArray(value) && accepts([]);
    const found = isBadList ? `a list with ${shown(value.find((item) => !accepts([item])))}` : shown(value);
    fail(typeof value === 'number' ? ValueError : TypeError, `${name} must be ${expected}, got ${found}`);
  }
}

/** A single value counts as a list of one, and nothing as an empty one. */
export const asList = <T>(value: T | readonly T[] | null | undefined): T[] => [value ?? []].flat() as T[];
