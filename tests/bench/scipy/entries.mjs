// The entries that the code of a job can use, by name.
export * as ndimage from '../../../dist/entries/ndimage/index.mjs';
export * as signal from '../../../dist/entries/signal/index.mjs';
export * as spatial from '../../../dist/entries/spatial/index.mjs';
export * as special from '../../../dist/entries/special/index.mjs';
