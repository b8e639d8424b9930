import type { DType } from '../../core/dtypes';
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { Casting, CommonDType, DTypeLike, DTypeNamed, Params, TensorLike } from '../../core/types';

export type DTypeKind =
  'bool' | 'signed integer' | 'unsigned integer' | 'integral' | 'real floating' | 'complex floating' | 'numeric';

/**
 * Whether a rule allows a cast. The default rule, `'safe'`, allows those that keep every value.
 * @example nd.canCast('int16', 'float32') // true
 */
export const canCast =
  native<
    (from: DTypeLike | Tensor, to: DTypeLike, ...rest: Params<[casting: Casting], { casting?: Casting }>) => boolean
  >('canCast');

/**
 * Whether a dtype is of a kind, is a given dtype, or is any of several.
 * @example nd.isdtype('uint8', 'integral') // true
 */
export const isdtype =
  native<(dtype: DTypeLike | Tensor, kind: DTypeLike | DTypeKind | readonly (DTypeLike | DTypeKind)[]) => boolean>(
    'isdtype',
  );

/**
 * The dtype that arithmetic on some dtypes, tensors and scalars gives.
 * @example nd.resultType('uint8', 1.5) // 'float64'
 */
export const resultType = native<(...operands: (DTypeLike | TensorLike)[]) => DType>('resultType');

/**
 * The narrowest dtype that two dtypes both cast to safely.
 * @example nd.promoteTypes('int8', 'uint8') // 'int16'
 */
export const promoteTypes =
  native<<A extends DTypeLike, B extends DTypeLike>(a: A, b: B) => CommonDType<DTypeNamed<A>, DTypeNamed<B>>>(
    'promoteTypes',
  );
