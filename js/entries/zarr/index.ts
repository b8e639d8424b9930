// ndwasm/zarr: arrays in Zarr stores, through the package zarrita.
export { openZarr } from './open';
export type { ByteRange, ZarrArray, ZarrOptions, ZarrSource, ZarrStore } from './types';
