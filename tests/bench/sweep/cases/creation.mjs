import { comparing, each, pair } from '../notation.mjs';

export const cases = [
  ...each('zeros ones', '[side, side]'),
  'nd.full([side, side], 2.5)',
  comparing('r.shape', 'nd.empty([side, side])'),
  ...each('zerosLike onesLike', 'm'),
  'nd.fullLike(m, 2.5)',
  comparing('r.shape', 'nd.emptyLike(m)'),
  ...each('eye identity tri', 'side'),
  ...each('diag diagflat', 'v'),
  'nd.vander(perRow, features)',
  'nd.arange(0.0, n)',
  "nd.arange(n, { dtype: 'int32' })",
  ...each('linspace logspace geomspace', '1, 2, n'),
  ...each('bartlett blackman hamming hanning', 'n'),
  'nd.kaiser(height, 5)',
  'nd.meshgrid(v, v)',
  'nd.indices([side, side])',
  ...['mgrid', 'ogrid'].map((name) => pair(`nd.${name}('0:' + side, '0:' + side)`, `np.${name}[0:side, 0:side]`)),
];
