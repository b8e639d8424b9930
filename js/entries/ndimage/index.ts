// The entry `ndwasm/ndimage`: the everyday part of scipy.ndimage, and Pillow's resize.
export { convolve, convolve1d, correlate, correlate1d } from './correlation';
export { laplace, sobel } from './derivatives';
export { affineTransform, mapCoordinates, rotate, zoom } from './geometry';
export { label } from './label';
export { binaryClosing, binaryDilation, binaryErosion, binaryOpening } from './morphology';
export { maximumFilter, medianFilter, minimumFilter } from './rank-filters';
export { resize, type ResizeMethod, type ResizeOptions } from './resize';
export { gaussianFilter, uniformFilter } from './smoothing';
export type * from './types';
