// Makes the export for a row of the tables in cpp/ops/ufuncs. R names the rule for the dtype of the result.
import { native } from '../core/native';
import type { Binary, Rule, Unary } from '../core/types';

export function unary<R extends Rule>(name: string, publicName?: string): Unary<R> {
  return native<Unary<R>>(name, publicName);
}

export function binary<R extends Rule>(name: string, publicName?: string): Binary<R> {
  return native<Binary<R>>(name, publicName);
}
