export * as linalg from './namespace';
export * from './polynomials';
