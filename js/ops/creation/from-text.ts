import { native } from '../../core/native';
import type { DTypeLike, DTypeName, DTypeOptions, Params, Result } from '../../core/types';

export interface FromstringOptions<C extends DTypeLike = DTypeLike> extends DTypeOptions<C> {
  /** How many numbers to read. By default, all. */
  count?: number;
  /** What separates the numbers, which must be given. Space round it does not count, and `' '` is any white space. */
  sep?: string;
}

/**
 * A vector of the numbers in a text.
 * @example nd.fromstring('1, 2.5, -3', { sep: ',' }) // [1, 2.5, -3]
 */
export const fromstring =
  native<
    <C extends DTypeLike = never>(
      string: string,
      ...rest: Params<[dtype: DTypeName<C>, count: number, sep: string], FromstringOptions<C>>
    ) => Result<'float64', never, C>
  >('fromstring');
