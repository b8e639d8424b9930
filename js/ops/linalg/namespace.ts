// nd.linalg
export { matrixTranspose } from '../shape/axes';
export { matmul } from '../products/matmul';
export { tensordot, vecdot } from '../products/products';
export { LinAlgError } from '../../runtime/errors';
export * from './decompositions';
export * from './exponential';
export * from './norms';
export * from './products';
export * from './solving';
export * from './triangular';
export type * from './types';
