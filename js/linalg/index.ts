// nd.linalg
export { matrixTranspose } from '../ops/axes';
export { matmul } from '../ops/matmul';
export { tensordot, vecdot } from '../ops/products';
export * from './decompositions';
export * from './norms';
export * from './products';
export * from './solving';
export type * from './types';
