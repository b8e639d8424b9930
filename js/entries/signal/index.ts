// The entry `ndwasm/signal`: the everyday part of scipy.signal.
export { getWindow, type Window, type WindowOptions } from './windows';
