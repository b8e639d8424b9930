// The entry `ndwasm/signal`: the everyday part of scipy.signal.
export * from './convolution';
export { detrend, type DetrendOptions, type Trend } from './detrend';
export * from './filtering';
export { firwin, type FirwinOptions } from './fir-design';
export type { RateOptions } from './frequencies';
export * from './hilbert';
export * from './iir-design';
export * from './mel';
export * from './peaks';
export * from './resampling';
export * from './response';
export type { SegmentOptions, TransformOptions, WindowedOptions } from './segments';
export * from './short-time';
export * from './smoothing';
export * from './spectra';
export { getWindow, type Window, type WindowOptions } from './windows';
