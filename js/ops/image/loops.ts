// The loops that cpp/ops/image/image.h describes. They are not public: js/entries/ndimage builds its functions on them.
import { native } from '../../core/native';
import type { Tensor } from '../../core/tensor';
import type { TensorLike } from '../../core/types';

export const correlateMirrored =
  native<(a: Tensor, weights: TensorLike, sign: number, axis: number) => Tensor>('correlateMirrored');

export const labelRegions =
  native<(mask: Tensor, distances: TensorLike) => [labels: Tensor<'int32'>, count: number]>('labelRegions');

export const resizeAxis = native<(image: Tensor, axis: number, length: number, method: string) => Tensor>('resizeAxis');

export const splineValues =
  native<(coefficients: Tensor, coordinates: Tensor, order: number, mode: string, outside: number) => Tensor>(
    'splineValues',
  );
