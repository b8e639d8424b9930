// Puts off elementwise calls on large tensors, so that a run of them can be fused into one pass.
import { NDIM, SHAPE, Tensor } from '../core/tensor';
import { fuse } from '../ops/elementwise/fuse';
import type { ArrayFunction } from './array-functions';

/** Below this many elements, plain calls keep their temporaries in the CPU cache, and fusing gains nothing. */
const FEWEST_FUSED = 2 ** 20;
/** Fusing is faster only if it saves temporaries of at least this many elements in all. */
const FEWEST_SAVED = 2 ** 22;
/** These read their input twice, and so would compute a fused chain twice. */
const TWO_PASSES = ['var', 'std'];

export type Options = Record<string, unknown> | undefined;

/** A call that has not been made yet. Its arguments may be pending too. */
export class Pending {
  result: Tensor | undefined;

  constructor(
    readonly callee: ArrayFunction,
    readonly args: unknown[],
    readonly options: Options,
    /** The lengths of the result, from the last axis to the first. */
    readonly lengths: number[],
    readonly at: number,
  ) {}
}

const isWaiting = (value: unknown): value is Pending => value instanceof Pending && value.result === undefined;
const productOf = (lengths: number[]): number => lengths.reduce((product, length) => product * length, 1);

/** The elements of the temporaries that lead to a call. */
const savedBy = ({ args }: Pending): number =>
  args.filter(isWaiting).reduce((sum, arg) => sum + productOf(arg.lengths) + savedBy(arg), 0);

/** A quick upper bound for the size of a result. Layouts are read, since the placeholders of `fuse` refuse `size`. */
function productOfSizes(args: unknown[]): number {
  let product = 1;
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    if (!(arg instanceof Tensor)) continue;
    for (let axis = 0; axis < arg.layout[NDIM]; axis++) product *= arg.layout[SHAPE + axis];
  }
  return product;
}

function broadcastLengths(args: unknown[]): number[] {
  const lengths: number[] = [];
  for (const arg of args) {
    const ndim = arg instanceof Tensor ? arg.layout[NDIM] : arg instanceof Pending ? arg.lengths.length : 0;
    for (let i = 0; i < ndim; i++) {
      const length = arg instanceof Tensor ? arg.layout[SHAPE + ndim - 1 - i] : (arg as Pending).lengths[i];
      if (i === lengths.length || length !== 1) lengths[i] = length;
    }
  }
  return lengths;
}

function invoke({ run }: ArrayFunction, args: unknown[], options: Options): unknown {
  if (options !== undefined) return run(...args, options);
  return args.length === 2 ? run(args[0], args[1]) : run(...args);
}

/** The tensors that a pending call and those before it read. */
function inputsOf(value: unknown): Tensor[] {
  if (value instanceof Pending) return value.result ? [value.result] : value.args.flatMap(inputsOf);
  return value instanceof Tensor ? [value] : [];
}

function fused(last: Pending): Tensor {
  const inputs = [...new Set(inputsOf(last))];
  const chain = (...placeholders: Tensor[]): Tensor => {
    const replay = (value: unknown): unknown => {
      if (value instanceof Tensor) return placeholders[inputs.indexOf(value)];
      if (!(value instanceof Pending)) return value;
      return value.result ? replay(value.result) : invoke(value.callee, value.args.map(replay), value.options);
    };
    return replay(last) as Tensor;
  };
  return fuse(chain)(...inputs);
}

/** The calls of one evaluation. */
export class Calls {
  /** The place in the text of what is being done. */
  at = 0;
  /** The pending calls that no other has taken as an argument yet. */
  private open: Pending[] = [];

  /** Makes a call. If `mayWait`, it may give a `Pending` instead, to be passed to another call or to `settled`. */
  make(callee: ArrayFunction, args: unknown[], options: Options, mayWait: boolean): unknown {
    if (this.open.length === 0 && (!mayWait || productOfSizes(args) < FEWEST_FUSED))
      return invoke(callee, args, options);
    const { step } = callee;
    const isStep = step !== undefined && step.accepts(args.length, options);
    if (isStep && !TWO_PASSES.includes(callee.name)) {
      const lengths = broadcastLengths(args);
      const size = productOf(lengths);
      if (size >= FEWEST_FUSED) {
        // A smaller operand is computed first, since in the chain it would be computed again for each repeat.
        for (const arg of args) if (isWaiting(arg) && productOf(arg.lengths) < size) this.settled(arg);
        const pending = new Pending(callee, args, options, lengths, this.at);
        this.open = [...this.open.filter((each) => !args.includes(each)), pending];
        return mayWait && !step.isReduction ? pending : this.settled(pending);
      }
    }
    // Any other function may write to a tensor that a pending call has yet to read.
    if (!isStep) for (const pending of this.open) this.settled(pending);
    return this.plainly(callee, args, options);
  }

  /** The result of a pending call, or any other value itself. */
  settled<T>(value: T | Pending): T | Tensor {
    if (!(value instanceof Pending)) return value;
    try {
      if (!value.result && savedBy(value) >= FEWEST_SAVED) value.result = fused(value);
    } catch {
      // The plain calls take every option, and if one of them fails its own place gets the mark.
    }
    return value.result ?? this.stepByStep(value);
  }

  private stepByStep(pending: Pending): Tensor {
    const outer = this.at;
    for (const arg of pending.args) if (isWaiting(arg)) this.stepByStep(arg);
    this.at = pending.at;
    pending.result = this.plainly(pending.callee, pending.args, pending.options) as Tensor;
    this.at = outer;
    return pending.result;
  }

  private plainly(callee: ArrayFunction, args: unknown[], options: Options): unknown {
    return invoke(
      callee,
      args.map((arg) => this.settled(arg)),
      options,
    );
  }
}
