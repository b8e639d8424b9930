// Questions about the kind of a value or of a dtype.
import { type DType, isComplex } from '../../core/dtypes';
import { Float } from '../../core/float';
import { native } from '../../core/native';
import { Tensor } from '../../core/tensor';
import type { DTypeLike, TensorLike } from '../../core/types';
import { classOf } from '../../runtime/host';
import { attributeOf } from '../shape/attributes';

/** NumPy's abstract scalar types, such as `np.floating`, by name. */
export type AbstractType =
  | 'generic'
  | 'number'
  | 'integer'
  | 'signedinteger'
  | 'unsignedinteger'
  | 'inexact'
  | 'floating'
  | 'complexfloating'
  | 'flexible'
  | 'character';

type TypeName = DTypeLike | AbstractType;

const isBelow = native<(arg1: TypeName, arg2: TypeName) => boolean>('issubdtype');
/** Programs ask the same few questions again and again, and passing two names to C++ costs far more than a look-up. */
const answers = new Map<TypeName, Map<TypeName, boolean>>();

/**
 * Whether the first type is the second, or lies below it in NumPy's hierarchy. Widths of strings and units do not count.
 * @example nd.issubdtype('uint8', 'integer') // true
 */
export function issubdtype(arg1: TypeName, arg2: TypeName): boolean {
  let answer = answers.get(arg1)?.get(arg2);
  if (answer === undefined) {
    answer = isBelow(arg1, arg2);
    answers.set(arg1, (answers.get(arg1) ?? new Map<TypeName, boolean>()).set(arg2, answer));
  }
  return answer;
}

/**
 * The smallest dtype of a scalar's kind whose range holds it. For a tensor with axes, its own dtype.
 * @example nd.minScalarType(-260) // 'int16'
 */
export const minScalarType = native<(a: TensorLike) => DType>('minScalarType');

/**
 * Whether a value is a single element. That includes a tensor without axes, which stands for NumPy's scalars too.
 * @example nd.isscalar(nd.sum([1, 2])) // true
 */
export function isscalar(element: unknown): boolean {
  if (element instanceof Tensor) return element.ndim === 0;
  if (typeof element !== 'object') return ['number', 'bigint', 'boolean', 'string'].includes(typeof element);
  return isComplex(element) || element instanceof Float || classOf(element) === 'Date';
}

const hasComplexDType = (name: string, x: TensorLike): boolean => attributeOf(name, x, 'dtype').startsWith('complex');

/**
 * Whether the dtype is complex, whatever the values.
 * @example nd.iscomplexobj([{ re: 1, im: 0 }]) // true
 */
export function iscomplexobj(x: TensorLike): boolean {
  return hasComplexDType('iscomplexobj', x);
}

/**
 * Whether the dtype is not complex.
 * @example nd.isrealobj([1, 2]) // true
 */
export function isrealobj(x: TensorLike): boolean {
  return !hasComplexDType('isrealobj', x);
}
