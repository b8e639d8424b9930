// The positions of parts of a matrix, from a model or from a mask.
import { requireFunction, withKeywords } from '../../core/arguments';
import type { Tensor } from '../../core/tensor';
import type { Params, TensorLike } from '../../core/types';
import { ValueError } from '../../runtime/errors';
import { calling, callingBack, fail } from '../../runtime/failure';
import { nonzero } from '../indexing/positions';
import { shape } from '../shape/attributes';
import { ones } from './creation';
import { diagIndices, type TriangleIndices, trilIndices, triuIndices } from './matrices';

export type TriangleIndicesFrom = (
  arr: TensorLike,
  ...rest: Params<[k: number], { k?: number }>
) => ReturnType<TriangleIndices>;

function fromModel(name: string, triangle: TriangleIndices): TriangleIndicesFrom {
  return withKeywords(name, 'arr k', (arr: TensorLike, k: number = 0) => {
    const lengths = shape(arr);
    if (lengths.length !== 2) fail(ValueError, `expected a matrix, got shape [${lengths}]`);
    return triangle(lengths[0], k, lengths[1]);
  });
}

/**
 * `trilIndices` for the shape of a matrix.
 * @example nd.trilIndicesFrom(nd.zeros([2, 3])) // [[0, 1, 1], [0, 0, 1]]
 */
export const trilIndicesFrom = fromModel('trilIndicesFrom', trilIndices);

/**
 * `triuIndices` for the shape of a matrix.
 * @example nd.triuIndicesFrom(nd.zeros([2, 3]), 1) // [[0, 0, 1], [1, 2, 2]]
 */
export const triuIndicesFrom = fromModel('triuIndicesFrom', triuIndices);

/**
 * `diagIndices` for the shape of a tensor with two or more axes, all of one length.
 * @example nd.diagIndicesFrom(nd.zeros([2, 2])) // [[0, 1], [0, 1]]
 */
export function diagIndicesFrom(arr: TensorLike): Tensor<'int32'>[] {
  return calling('diagIndicesFrom', () => {
    const lengths = shape(arr);
    if (lengths.length < 2 || lengths.some((length) => length !== lengths[0])) {
      fail(ValueError, `expected two or more axes of one length, got shape [${lengths}]`);
    }
    return diagIndices(lengths[0], lengths.length);
  });
}

/**
 * The positions that a function such as `triu` leaves in an `n` by `n` matrix of ones. It is passed `k` too.
 * @example nd.maskIndices(3, nd.triu, 1) // [[0, 0, 1], [1, 2, 2]]
 */
export const maskIndices = withKeywords<
  (
    n: number,
    maskFunc: (m: Tensor<'int64'>, k: number) => TensorLike,
    ...rest: Params<[k: number], { k?: number }>
  ) => Tensor<'int32'>[]
>('maskIndices', 'n maskFunc k', (n: number, maskFunc: (m: Tensor, k: number) => TensorLike, k: number = 0) => {
  requireFunction(maskFunc);
  const matrix = ones([n, n], 'int64');
  return nonzero(callingBack(() => maskFunc(matrix, k)));
});
