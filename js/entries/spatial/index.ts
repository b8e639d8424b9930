// The entry `ndwasm/spatial`: the everyday part of scipy.spatial.distance.
export { cdist, type DistanceOptions, type Metric, pdist } from './distances';
export { squareform, type SquareformOptions } from './squareform';
