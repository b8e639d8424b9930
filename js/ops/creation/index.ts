export * from './array-api';
export * from './creation';
export * from './dtype-queries';
export * from './grids';
export * from './limits';
export * from './matrices';
export * from './slice-grids';
