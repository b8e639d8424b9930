// The entry `ndwasm/special`: the everyday part of scipy.special.
export * from './functions';
export { logSoftmax } from './log-softmax';
