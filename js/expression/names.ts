// What a name means when no variable has it, and the attributes of values.
import { dtypeNamed } from '../core/dtypes';
import { Tensor } from '../core/tensor';
import { fail } from '../runtime/failure';
import { ArrayFunction, arrayFunction, camelCase, familyMember, methodNamed, remembering } from './array-functions';
import { floatOf, isReal, pythonBinary } from './python-arithmetic';
import {
  asarray,
  describeValue,
  Entity,
  fromResult,
  integerOf,
  isScalar,
  itemOf,
  lengthOf,
  Sequence,
  Slice,
  toArgument,
  type Value,
} from './values';

/** NumPy's other names for dtypes. */
const DTYPE_ALIASES = new Map(
  Object.entries({
    bool_: 'bool',
    int_: 'int64',
    intp: 'int64',
    half: 'float16',
    single: 'float32',
    double: 'float64',
  }),
);

function dtypeEntity(name: string): Entity | undefined {
  const dtype = DTYPE_ALIASES.get(name) ?? name;
  if (!/^(bool$|(u?int|b?float|complex)\d)/.test(dtype)) return undefined;
  try {
    dtypeNamed(dtype);
  } catch {
    return undefined;
  }
  return new Entity(name, { dtype, call: (value) => asarray(toArgument(value), dtype) });
}

/** A bound of a slice as `mgrid` reads it, where a decimal point makes a float. */
function boundText(bound: Value): string {
  const item = itemOf(bound);
  if (item === null) return '';
  if (typeof item === 'number') return item.toExponential();
  return isScalar(item) && typeof item === 'object' ? `${Math.hypot(item.re, item.im)}j` : String(integerOf(item));
}

/** `mgrid` and `ogrid` take a subscript, as in NumPy. */
function withSubscript(grid: ArrayFunction): ArrayFunction {
  const textOf = (part: Value): unknown => (part instanceof Slice ? part.bounds.map(boundText).join(':') : part);
  grid.subscript = (parts) => fromResult(grid.run(...parts.map(textOf)));
  return grid;
}

const inNumpy: (name: string) => Value | undefined = remembering((name) => {
  if (name === 'mgrid' || name === 'ogrid') return withSubscript(arrayFunction(name));
  // In Python, `sliding_window_view` is found only under `np.lib.stride_tricks`.
  if (name === 'lib' || name === 'stride_tricks') return new Entity(name, { attribute: inNumpy });
  return dtypeEntity(name) ?? familyMember(name);
});

function realOf(value: Value): bigint | boolean | number {
  const item = itemOf(value);
  return isReal(item) ? item : fail(TypeError, `expected a real number, got ${describeValue(item)}`);
}

function truncated(value: Value): bigint {
  const real = realOf(value);
  return integerOf(typeof real === 'number' ? Math.trunc(real) : real);
}

/** Python's own names. Its types stand for dtypes too, as in `astype(float)`. */
const BUILTINS: Record<string, Partial<Entity>> = {
  np: { attribute: inNumpy },
  numpy: { attribute: inNumpy },
  len: { call: lengthOf },
  int: { dtype: 'int64', call: truncated },
  float: { dtype: 'float64', call: (value) => floatOf(realOf(value)) },
  str: { dtype: 'str' },
  complex: { dtype: 'complex128', call: (value) => pythonBinary('+', itemOf(value), { re: -0, im: 0 }) },
};

export const globalNamed = remembering((name) =>
  Object.hasOwn(BUILTINS, name) ? new Entity(name, BUILTINS[name]) : inNumpy(name),
);

const TENSOR_ATTRIBUTES = new Set('T mT real imag shape strides ndim size itemsize nbytes'.split(' '));

function findAttribute(object: Value, name: string): Value | undefined {
  if (object instanceof Entity) return object.attribute?.(name);
  if (object instanceof Sequence) return object.items[object.names.indexOf(camelCase(name))];
  if (isScalar(object) && (name === 'real' || name === 'imag')) {
    if (typeof object === 'object') return name === 'real' ? object.re : object.im;
    return name === 'real' ? object : typeof object === 'number' ? 0 : 0n;
  }
  if (!(object instanceof Tensor)) return undefined;
  if (name === 'dtype') return new Entity(object.dtype, { dtype: object.dtype });
  if (TENSOR_ATTRIBUTES.has(name)) return fromResult(object[name as keyof Tensor]);
  return methodNamed(name) && fail(TypeError, `${name} is a method: call it, as in ${name}()`);
}

export function attributeOf(object: Value, name: string): Value {
  const attribute = findAttribute(object, name);
  if (attribute !== undefined) return attribute;
  const hint = name === 'random' ? '; draw the numbers outside, and pass them in' : '';
  return fail(TypeError, `${describeValue(object)} has no attribute ${name} in an expression${hint}`);
}
