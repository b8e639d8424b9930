import { DeferredInputs, isArrayLike } from '../../core/deferred-inputs';
import { divertCalls, native } from '../../core/native';
import { Argument, Deferred, isPlaceholder } from '../../core/placeholder';
import { Tensor } from '../../core/tensor';
import type { TensorLike } from '../../core/types';
import type { Export } from '../../runtime/exports';
import { calling, describe, fail } from '../../runtime/failure';
import { describeStep } from './fused-steps';

const runChain = native<(...args: unknown[]) => Tensor>('fuse');
const reduceChain = native<(...args: unknown[]) => Tensor>('fuse.reduce');

/** How an export takes part in a fused chain. `operands` is empty if it cannot be fused. */
interface Role {
  operands: string[];
  isReduction: boolean;
}

const roles = new Map<Export, Role>();

function roleOf(target: Export): Role {
  if (!roles.has(target)) {
    const [count, isReduction] = describeStep(target.name);
    roles.set(target, { operands: target.names.slice(0, count), isReduction });
  }
  return roles.get(target)!;
}

const isReduced = (value: unknown): value is Deferred => value instanceof Deferred && roleOf(value.target).isReduction;

/** Defers a call that can be fused. Any other goes ahead, and so fails if it needs the values of a placeholder. */
function record(inputs: DeferredInputs, target: Export, values: unknown[]): Deferred | undefined {
  if (!values.some(isPlaceholder)) return undefined;
  const { operands, isReduction } = roleOf(target);
  if (operands.length === 0) return undefined;
  if (values.some(isReduced)) fail(TypeError, 'inside fuse, nothing may follow a reduction');
  const given = values.map((value, i): [string, unknown] => [target.names[i], value]);
  const args = Object.fromEntries(given.filter((entry) => entry?.[1] !== undefined));
  for (const name of Object.keys(args).filter((key) => !operands.includes(key) && key !== 'dtype')) {
    const isDefault = args[name] === target.defaults[target.names.indexOf(name)];
    if (!isDefault && !isReduction) fail(TypeError, `inside fuse, ${name} cannot be given`);
  }
  operands.forEach((name, i) => {
    if ((args[name] ?? null) === null && target.defaults[i] === undefined) fail(TypeError, `${name} is missing`);
    args[name] = inputs.keep(args[name]);
  });
  return new Deferred(target, args);
}

function recording(inputs: DeferredInputs, work: () => unknown): unknown {
  const outer = divertCalls((target, values) => record(inputs, target, values));
  try {
    return work();
  } finally {
    divertCalls(outer);
    inputs.allowWrites();
  }
}

const operandsOf = ({ target, args }: Deferred): unknown[] => roleOf(target).operands.map((name) => args[name] ?? null);

/** A value and all that lead to it. */
function ancestryOf(last: unknown): unknown[] {
  const values = new Set([last]);
  for (const value of values)
    if (value instanceof Deferred) for (const operand of operandsOf(value)) values.add(operand);
  return [...values];
}

/** The steps among some values, in the order of their calls, and the inputs that they read. */
function chainOf(values: unknown[]): [inputs: unknown[], names: string[], operands: number[][], dtypes: unknown[]] {
  const steps = values.filter((value) => value instanceof Deferred).sort((a, b) => a.number - b.number);
  const inputs: unknown[] = values.filter((value) => value instanceof Tensor && !(value instanceof Deferred));
  // A set would take 0 and -0 for one scalar, so each gets a place of its own.
  const scalars = steps.flatMap(operandsOf).filter((value) => value !== null && !(value instanceof Tensor));
  const places = new Map([...scalars, ...inputs, ...steps].map((value, place) => [value, place]));
  let scalarsSeen = 0;
  const placeOf = (value: unknown): number =>
    value === null ? -1 : value instanceof Tensor ? places.get(value)! : scalarsSeen++;
  return [
    [...scalars, ...inputs],
    steps.map(({ target }) => target.name),
    steps.map((step) => operandsOf(step).map(placeOf)),
    steps.map(({ args }) => args.dtype ?? null),
  ];
}

function compute(result: unknown): Tensor {
  if (!(result instanceof Deferred)) {
    fail(TypeError, `the function must return a tensor that it computed from its arguments, got ${describe(result)}`);
  }
  if (!isReduced(result)) return runChain(...chainOf(ancestryOf(result)));
  const { a, ...options } = (result as Deferred).args;
  return reduceChain(...chainOf(ancestryOf(a)), (result as Deferred).target.name, options);
}

/** Where a function declares a tensor, its fused form takes arrays and typed arrays too. */
export type Fused<P extends unknown[], R> = (...args: { [I in keyof P]: P[I] extends Tensor ? TensorLike : P[I] }) => R;

/**
 * Turns a chain of elementwise functions, which may end in a reduction, into one pass over its arguments. That saves
 * the full-size temporaries, and gives the same bits. `chain` runs at every call, on placeholders for the tensors and
 * arrays among the arguments; using their values in any other way is a TypeError.
 * @example nd.fuse((a, b) => a.multiply(b).add(1).sum())([1, 2], [3, 4]) // 13
 */
export function fuse<R extends Tensor>(chain: (...args: Tensor[]) => R): (...args: TensorLike[]) => R;
export function fuse<P extends unknown[], R extends Tensor>(chain: (...args: P) => R): Fused<P, R>;
export function fuse(chain: (...args: Tensor[]) => Tensor): (...args: unknown[]) => Tensor {
  if (typeof chain !== 'function')
    calling('fuse', () => fail(TypeError, `expected a function, got ${describe(chain)}`));
  return (...args) => {
    // Inside another fused function, the steps join its chain.
    if (args.some(isPlaceholder)) return chain(...(args as Tensor[]));
    const inputs = new DeferredInputs();
    try {
      const placeholders = args.map((value) => {
        const source = isArrayLike(value) ? calling('fuse', () => inputs.copy(value)) : value;
        return source instanceof Tensor ? new Argument(source) : source;
      });
      const result = recording(inputs, () => chain(...(placeholders as Tensor[])));
      if (result instanceof Argument) return args.includes(result.source) ? result.source : result.source.copy();
      // If the arguments were all scalars, nothing was deferred and the result is already computed.
      if (result instanceof Tensor && !isPlaceholder(result)) return result;
      return calling('fuse', () => compute(result));
    } finally {
      inputs.dispose();
    }
  };
}
