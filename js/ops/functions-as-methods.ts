// Makes the functions whose first parameter is a tensor into methods too.
import { Tensor } from '../core/tensor';
import type { MethodOf } from '../core/types';
import * as arithmetic from './elementwise/arithmetic';
import { diagonal, swapaxes } from './shape/axes';
import { astype, copy } from './creation/creation';
import { cumprod, cumsum } from './reduction/cumulative';
import { repeat } from './shape/editing';
import { isclose } from './elementwise/closeness';
import { hashCode } from './reduction/hash';
import * as exponential from './elementwise/exponential';
import * as floating from './elementwise/floating';
import * as logic from './elementwise/logic';
import { matmul } from './products/matmul';
import { nanToNum } from './elementwise/nan-to-num';
import { nonzero } from './indexing/positions';
import { dot, trace } from './products/products';
import * as reductions from './reduction/reductions';
import { clip } from './elementwise/where-and-clip';
import * as sorting from './sorting/sorting-methods';
import { choose, put, take } from './indexing/take';
import * as trigonometric from './elementwise/trigonometric';
import * as twoResults from './elementwise/divmod-modf-frexp';
import { ravel, squeeze } from './shape/views';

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

// tensor-interface.ts adds these to Tensor. Doing so here would make tsc leave Tensor's import out of the declarations.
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
