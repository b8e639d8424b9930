import * as nd from 'ndwasm';
import { perAxis } from '../shared/tensors';

/** The options of `nd.pad`, by the names that scipy.signal has for them. */
const EXTENSIONS = {
  odd: { mode: 'reflect', reflectType: 'odd' },
  even: { mode: 'reflect' },
  constant: { mode: 'edge' },
  zeros: { mode: 'constant' },
} as const;

/** The signal with `margin` more samples at each end. */
export function extendedAlong(x: nd.Tensor, axis: number, margin: number, kind: keyof typeof EXTENSIONS): nd.Tensor {
  return nd.pad(x, perAxis(x, axis, [margin, margin], [0, 0]), EXTENSIONS[kind]);
}
