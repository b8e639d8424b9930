import * as nd from 'ndwasm';
import { realOf } from '../shared/tensors';

/** Which neighbours count. By default they are those that differ in one position, and so form a cross. */
export function structureOf(value: unknown, ndim: number): nd.Tensor<'bool'> {
  if (value !== null) return realOf('structure', value).astype('bool');
  return nd.indices(new Array<number>(ndim).fill(3)).notEqual(1).sum(0).lessEqual(1);
}
