export * from './cumulative';
export * from './hash';
export * from './nan-functions';
export * from './reductions';
