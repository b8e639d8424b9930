export { applyAlongAxis } from './apply-along-axis';
export * from './axes';
export * from './editing';
export * from './joining';
export * from './overlap';
export * from './padding';
export * from './stacking';
export * from './views';
