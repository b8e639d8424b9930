// Makes the functions whose first parameter is a tensor into methods too.
import { Tensor } from '../core/tensor';
import type { MethodOf } from '../core/types';
import * as arithmetic from './arithmetic';
import { astype, copy } from './creation';
import { cumprod, cumsum } from './cumulative';
import { hashCode } from './equality';
import * as exponential from './exponential';
import * as floating from './floating';
import * as logic from './logic';
import { matmul } from './matmul';
import { dot, trace } from './products';
import * as reductions from './reductions';
import { clip } from './selection';
import * as sorting from './sorting-methods';
import * as trigonometric from './trigonometric';
import { ravel, squeeze } from './views';

// One to a line.
const FUNCTIONS = {
  ...arithmetic,
  astype,
  clip,
  copy,
  cumprod,
  cumsum,
  dot,
  ...exponential,
  ...floating,
  hashCode,
  ...logic,
  matmul,
  ravel,
  ...reductions,
  ...sorting,
  squeeze,
  trace,
  ...trigonometric,
};

export type FunctionsAsMethods = { [Name in keyof typeof FUNCTIONS]: MethodOf<(typeof FUNCTIONS)[Name]> };

declare module '../core/tensor' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- this merges the methods into the class.
  interface Tensor extends FunctionsAsMethods {}
}

for (const [name, operation] of Object.entries(FUNCTIONS)) {
  const run = operation as (...args: unknown[]) => unknown;
  Object.defineProperty(Tensor.prototype, name, {
    writable: true,
    configurable: true,
    value(this: Tensor, ...args: unknown[]): unknown {
      return run(this, ...args);
    },
  });
}
