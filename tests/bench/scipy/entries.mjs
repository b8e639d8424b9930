// The entries that the code of a job can use, by name.
export * as signal from '../../../dist/entries/signal/index.mjs';
