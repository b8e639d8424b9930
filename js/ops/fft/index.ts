export * as fft from './namespace';
