// Makes the export for a row of the tables in cpp/ops/elementwise/ufuncs. R names the rule for the result's dtype.
import { native } from '../../core/native';
import type { Binary, Rule, Unary } from '../../core/types';
import { methodsOf, type UfuncMethods } from './ufunc-methods';

export function unary<R extends Rule>(name: string, publicName?: string): Unary<R> {
  return native<Unary<R>>(name, publicName);
}

export function binary<R extends Rule, Folded extends Rule = R>(
  name: string,
  publicName?: string,
): Binary<R> & UfuncMethods<R, Folded> {
  return Object.assign(native<Binary<R>>(name, publicName), methodsOf<R, Folded>(name, publicName));
}
