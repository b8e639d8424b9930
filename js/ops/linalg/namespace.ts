// nd.linalg
export { matrixTranspose } from '../shape/axes';
export { matmul } from '../products/matmul';
export { tensordot, vecdot } from '../products/products';
export * from './decompositions';
export * from './norms';
export * from './products';
export * from './solving';
export type * from './types';
