// The library's functions and methods, as a text calls them.
import { indexTuple } from '../core/index-tuples';
import { Tensor } from '../core/tensor';
import { type FusedStep, fusedStepNamed } from '../ops/elementwise/fused-steps';
import { countWidener } from './counts';
import * as families from './families';
import { asarray, Entity, fromResult, holdsFloats, Sequence, toArgument, toCounts, type Value } from './values';

type Untyped = (...args: unknown[]) => unknown;

/** `take_along_axis` becomes `takeAlongAxis`, `atleast_2d` becomes `atleast2d`, and `ix_` becomes `ix`. */
export const camelCase = (name: string): string => name.replace(/(?<=[^_])_([a-z\d]|$)/g, (_, s) => s.toUpperCase());

/** An own, enumerable property, so nothing of a prototype or of a function's built-in properties. */
export function ownValue(holder: object, key: string): unknown {
  return Object.prototype.propertyIsEnumerable.call(holder, key) ? holder[key as keyof object] : undefined;
}

const MOST_REMEMBERED = 1000;

/** A lookup that keeps what it finds, up to a bound, since a text chooses the names. */
export function remembering<T>(find: (name: string) => T | undefined): (name: string) => T | undefined {
  const found = new Map<string, T>();
  return (name) => {
    let value = found.get(name);
    if (value === undefined && (value = find(name)) !== undefined && found.size < MOST_REMEMBERED)
      found.set(name, value);
    return value;
  };
}

export class ArrayFunction extends Entity {
  readonly widenCounts: ((result: Value) => Value) | undefined;
  /** Makes an argument of each of Python's values. */
  convert = toArgument;
  /** Makes Python's value of the result. */
  interpret: (result: unknown, args: unknown[]) => Value;

  constructor(
    name: string,
    readonly run: Untyped,
    /** How it takes part in a fused chain, if it can. An alias such as `mod` has the step of its function. */
    readonly step: FusedStep | undefined = fusedStepNamed(name) ?? fusedStepNamed(run.name),
  ) {
    super(name, { attribute: membersOf(run, `${name}.`) });
    if (name.endsWith('.at')) this.convert = toIndexOrValue;
    this.widenCounts = countWidener(name);
    this.interpret = (ownValue(INTERPRETERS, name) as this['interpret']) ?? ((result) => fromResult(result));
  }
}

/** For `np.add.at(a, index, value)`, where a tuple has an index for each axis and a list has one for the first. */
function toIndexOrValue(value: Value): unknown {
  return value instanceof Sequence && value.isTuple ? indexTuple(value.items.map(toArgument)) : toArgument(value);
}

/** `finfo` and `iinfo` give objects. NumPy's figures for a float are scalars of its dtype. */
function limitsOf(info: unknown): Value {
  const { dtype } = info as { dtype: string };
  const attribute = (name: string): Value | undefined => {
    const figure = ownValue(info as object, camelCase(name));
    if (figure === undefined) return undefined;
    return dtype.includes('float') && name !== 'bits' && name !== 'dtype' ? asarray(figure, dtype) : fromResult(figure);
  };
  return new Entity(`the limits of ${dtype}`, { attribute });
}

const itemsOfDType = (result: unknown, [tensor]: unknown[]): Value => fromResult(result, holdsFloats(tensor as Tensor));
const asLists = (value: Value): Value =>
  value instanceof Sequence ? new Sequence(value.items.map(asLists), false) : value;

/** The functions whose results are not just tensors, counts and tuples of them. */
const INTERPRETERS: Record<string, ArrayFunction['interpret']> = {
  finfo: limitsOf,
  iinfo: limitsOf,
  linspace: (result) => fromResult(Array.isArray(result) ? result.map((part) => asarray(part)) : result),
  item: itemsOfDType,
  tolist: (result, args) => asLists(itemsOfDType(result, args)),
};

/** Finds the functions, constants and modules that an object exports. Classes are left out. */
export function membersOf(holder: object, prefix: string): (name: string) => Value | undefined {
  return remembering((name) => {
    const key = camelCase(name);
    const member = /^[a-z]/.test(key) ? ownValue(holder, key) : undefined;
    if (typeof member === 'function') return new ArrayFunction(prefix + key, member as Untyped);
    if (typeof member !== 'object' || member === null) return member as Value | undefined;
    return new Entity(prefix + key, { attribute: membersOf(member, `${prefix}${key}.`) });
  });
}

export const familyMember = membersOf(families, '');
export const arrayFunction = (name: string): ArrayFunction => familyMember(name) as ArrayFunction;

const METHODS_WITHOUT_FUNCTION = ['fill', 'flatten', 'item', 'tolist', 'view'];

/** A method, as a function of the tensor and its arguments. Those that manage or lend memory are not among them. */
export const methodNamed = remembering((name) => {
  const key = camelCase(name);
  const counterpart = familyMember(key);
  if (!(counterpart instanceof ArrayFunction || METHODS_WITHOUT_FUNCTION.includes(key))) return undefined;
  const method: unknown = Object.getOwnPropertyDescriptor(Tensor.prototype, key)?.value;
  if (typeof method !== 'function') return undefined;
  const found = new ArrayFunction(
    key,
    (self, ...args) => method.apply(self, args),
    (counterpart as ArrayFunction)?.step,
  );
  if (key === 'reshape' || key === 'item') found.convert = toCounts;
  return found;
});
