// Turns the exports of cpp/bindings/exports/random.cpp into methods that keep the state of a stream.
import { bind, isOptions, requireTensor } from '../../core/binding';
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import { Tensor } from '../../core/tensor';
import { findExport } from '../../runtime/exports';
import { calling, fail } from '../../runtime/failure';
import { heapWords } from '../../runtime/heap';
import { isList } from './seed';
import type { AxisParam } from './types';

/** The words of a PCG64, or the tensor of an MT19937. */
export type State = number[] | Tensor<'uint32'>;
type Call = (...args: unknown[]) => unknown;

/** How a method differs from its export. */
export interface Form {
  /** The method's own name, for errors. */
  name?: string;
  /** How many of the export's parameters it has, not counting the state. */
  parameters?: number;
  /** Gives the export's arguments for the values of those parameters, which follow the state. */
  translate?: (values: unknown[]) => unknown[];
  /** Whether these arguments ask for a plain value in place of a 0-d tensor. */
  wantsPlain?: (args: unknown[]) => boolean;
}

const calls = new Map<string, Call>();

export const publicNameOf = (exported: string): string => exported.slice('random.'.length);

function newCall(exported: string, { name = publicNameOf(exported), parameters, translate }: Form): Call {
  const call = native<Call>(exported, name);
  if (parameters === undefined) return call;
  const target = findExport(exported);
  const shorter = { ...target, names: target.names.slice(0, 1 + parameters) };
  return (...args) => {
    const values = calling(name, () => bind(shorter, args));
    return call(...(translate?.(values) ?? values));
  };
}

/** Streams share their calls, since looking up an export takes longer than making a stream. */
function callOf(exported: string, form: Form): Call {
  const key = `${exported} ${form.name} ${form.parameters}`;
  return calls.get(key) ?? calls.set(key, newCall(exported, form)).get(key)!;
}

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isEmptyShape = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
const valuesOf = (args: unknown[]): unknown[] =>
  isOptions(args.at(-1) ?? 0) ? [...args.slice(0, -1), ...Object.values(args.at(-1) as object)] : args;
const areAllPlain = (args: unknown[]): boolean => valuesOf(args).every(isPlain);

/** For `choice`, whose probabilities do not make its result a tensor. */
export const choosesPosition = (args: unknown[]): boolean => isPlain(args[0]) && !valuesOf(args).some(isEmptyShape);

function plainValueOf(sample: Tensor): unknown {
  const value = sample.item();
  sample.dispose();
  return typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

let nextState: number | undefined;

/** Takes over the words that the last call of a Generator has left in the heap. */
function advance(words: number[]): void {
  const address = (nextState ??= native<() => number>('random.nextState')());
  const heap = heapWords(address + 4 * words.length);
  for (let i = 0; i < words.length; i++) words[i] = heap[(address >>> 2) + i];
}

export abstract class Stream {
  /** @internal */
  constructor(protected state: State) {}

  /** @internal */
  protected method<F>(exported: string, form: Form = {}): F {
    const { wantsPlain = areAllPlain } = form;
    let call: Call | undefined;
    return ((...args: unknown[]): unknown => {
      const { state } = this;
      const samples = (call ??= callOf(exported, form))(state, ...args);
      if (Array.isArray(state)) advance(state);
      return samples instanceof Tensor && samples.ndim === 0 && wantsPlain(args) ? plainValueOf(samples) : samples;
    }) as F;
  }

  /** @internal A `shuffle` that also takes an array or a typed array. */
  protected shuffler(form?: Form): (x: unknown, axis?: AxisParam) => void {
    const shuffle = this.method<(x: Tensor, axis?: AxisParam) => Tensor>('random.shuffle', form);
    const permutation = this.method<(n: number, axis?: AxisParam) => Tensor<'int32'>>('random.permutation', form);
    return (x, axis) =>
      calling('shuffle', () => {
        if (!isList(x)) {
          requireTensor('x', x);
          return shuffle(x, axis).dispose();
        }
        if ((isOptions(axis) ? axis.axis : axis) ?? 0)
          fail(TypeError, 'only a tensor can be shuffled along another axis');
        const order = scope(() => permutation(x.length).toTypedArray());
        const before = Array.from(x);
        order.forEach((from, to) => (x[to] = before[from]));
      });
  }
}
