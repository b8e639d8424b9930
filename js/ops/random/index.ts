export * as random from './namespace';
