// What is particular to datetimes and timedeltas. Their arithmetic is done by the ordinary functions.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Casting, Params, TensorLike, Unary } from '../../core/types';

type BaseUnit = 'Y' | 'M' | 'W' | 'D' | 'h' | 'm' | 's' | 'ms' | 'us' | 'ns' | 'ps' | 'fs' | 'as';
/** A unit from years to attoseconds, or a multiple of one, such as `'15m'`. */
export type TimeUnit = BaseUnit | `${number}${BaseUnit}`;

type TimeKind = 'datetime64' | 'timedelta64';

interface TimeMaker<Name extends TimeKind> {
  <Unit extends TimeUnit>(value: TensorLike, unit: Unit): Tensor<`${Name}[${Unit}]`>;
  (value: TensorLike, unit?: TimeUnit): Tensor<Name | `${Name}[${string}]`>;
}

function timeMaker<Name extends TimeKind>(name: Name): TimeMaker<Name> {
  const array = native<(value: unknown, dtype: string) => never>('array', name);
  return (value: TensorLike, unit?: TimeUnit) => array(value, unit === undefined ? name : `${name}[${unit}]`);
}

/**
 * A datetime from ISO 8601 text, a `Date`, or a count of units since 1970. By default, the text decides the unit.
 * @example String(nd.datetime64('2024-02-28').add(2)) // '2024-03-01'
 */
export const datetime64 = timeMaker('datetime64');

/**
 * A duration of some units.
 * @example String(nd.timedelta64(1, 'h').add(nd.timedelta64(30, 'm'))) // '90 minutes'
 */
export const timedelta64 = timeMaker('timedelta64');

/**
 * Whether each datetime or timedelta is NaT.
 * @example nd.isnat(nd.datetime64(['2024-02-29', 'NaT'])) // [false, true]
 */
export const isnat = native<Unary<'bool'>>('isnat');

export interface DatetimeTextOptions {
  /** The finest part to show, by default the dtype's. `'auto'` shows what each date needs, and at least the day. */
  unit?: BaseUnit | 'auto' | null;
  /** With `'UTC'`, a time of day ends in Z. */
  timezone?: 'naive' | 'UTC';
  /** With `'safe'`, a unit that would cut a date short is a TypeError. */
  casting?: Casting;
}

/**
 * Datetimes as ISO 8601 strings.
 * @example nd.datetimeAsString(nd.datetime64(['2024-02-29T12:30:05']), 'm', 'UTC') // ['2024-02-29T12:30Z']
 */
export const datetimeAsString =
  native<
    (
      arr: TensorLike,
      ...rest: Params<[unit: BaseUnit | 'auto' | null, timezone: 'naive' | 'UTC'], DatetimeTextOptions>
    ) => Tensor<`U${number}`>
  >('datetimeAsString');
