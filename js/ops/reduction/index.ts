export * from './cumulative';
export * from './hash';
export * from './nan-functions';
export * from './reductions';
export { max as amax, min as amin } from './reductions';
