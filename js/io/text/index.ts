export { genfromtxt } from './genfromtxt';
export { loadtxt } from './loadtxt';
export { savetxt } from './savetxt';
export { loadTable } from './table';
export type * from './types';
