export * from './image';
export { load, parseNpy } from './npy';
export { loadNpz, openNpz } from './npz';
export { open } from './open';
export { save, savez, savezCompressed } from './save';
export { digest, serializeNpy } from './serialize';
export type * from './types';
export * from './number-text';
export * from './printing';
