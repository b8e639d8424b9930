export * from './matmul';
export * from './products';
