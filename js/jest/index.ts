// The entry `ndwasm/jest`. Importing it adds the matchers and the snapshot serializer to Jest's or Vitest's `expect`.
import type {} from 'expect';
import { type CloseOptions, equalityTester, matchers } from './matchers';
import { serializer } from './serializer';

export { type CloseOptions, equalityTester, matchers, serializer };

export interface TensorMatchers<R> {
  /** The same shape and values, and the same dtype if both sides have one. NaN equals NaN. */
  toEqualTensor(expected: unknown): R;
  /** The same shape, and values within the tolerances. A single expected number stands for every element. */
  toBeAllClose(expected: unknown, options?: CloseOptions): R;
}

/* eslint-disable @typescript-eslint/no-namespace, @typescript-eslint/no-empty-object-type -- Jest's types grow by merging. */
declare global {
  namespace jest {
    interface Matchers<R> extends TensorMatchers<R> {}
  }
}

declare module 'expect' {
  interface Matchers<R> extends TensorMatchers<R> {}
}
/* eslint-enable */

interface Expect {
  extend(added: object): void;
  addSnapshotSerializer(added: object): void;
  addEqualityTesters?(added: unknown[]): void;
}

// Vitest keeps its `expect` under this key, with or without `--globals`. @vitest/expect exports it as GLOBAL_EXPECT.
const VITEST_EXPECT = Symbol.for('expect-global');
const globals = globalThis as { expect?: Expect; [VITEST_EXPECT]?: Expect };

// With Jest's `injectGlobals: false` there is none, and the user registers the exports.
const expect = globals[VITEST_EXPECT] ?? globals.expect;
expect?.extend(matchers);
expect?.addEqualityTesters?.([equalityTester]);
expect?.addSnapshotSerializer(serializer);
