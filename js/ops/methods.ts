// Makes the functions whose first parameter is a tensor into methods too.
import { Tensor } from '../core/tensor';
import type { MethodOf } from '../core/types';
import * as arithmetic from './arithmetic';
import { diagonal, swapaxes } from './axes';
import { astype, copy } from './creation';
import { cumprod, cumsum } from './cumulative';
import { repeat } from './editing';
import { hashCode, isclose } from './equality';
import * as exponential from './exponential';
import * as floating from './floating';
import * as logic from './logic';
import { matmul } from './matmul';
import { nanToNum } from './nan-functions';
import { nonzero } from './positions';
import { dot, trace } from './products';
import * as reductions from './reductions';
import { clip } from './selection';
import * as sorting from './sorting-methods';
import { choose, put, take } from './take';
import * as trigonometric from './trigonometric';
import * as twoResults from './two-results';
import { ravel, squeeze } from './views';

// One to a line.
const FUNCTIONS = {
  ...arithmetic,
  astype,
  choose,
  clip,
  copy,
  cumprod,
  cumsum,
  diagonal,
  dot,
  ...exponential,
  ...floating,
  hashCode,
  isclose,
  ...logic,
  matmul,
  nanToNum,
  nonzero,
  put,
  ravel,
  ...reductions,
  repeat,
  ...sorting,
  squeeze,
  swapaxes,
  take,
  trace,
  ...trigonometric,
  ...twoResults,
};

// members.ts adds these to Tensor. Doing so here would make tsc leave Tensor's import out of the declarations.
export type FunctionsAsMethods = { [Name in keyof typeof FUNCTIONS]: MethodOf<(typeof FUNCTIONS)[Name]> };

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
