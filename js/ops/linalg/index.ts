export * as linalg from './namespace';
export * from './polynomial-algebra';
export * from './polynomials';
