import { comparing, each } from '../notation.mjs';

export const cases = [
  ...each('sort argsort', 'x'),
  'nd.sort(ints)',
  'nd.sort(m, { axis: 1 })',
  comparing('nd.take(r, 5)', 'nd.partition(x, 5)'),
  comparing('nd.take(r, 5)', 'nd.argpartition(x, 5)'),
  'nd.lexsort([ints, digits])',
  'nd.searchsorted(knots, x)',
  ...each('unique uniqueAll uniqueCounts uniqueInverse', 'ints'),
  comparing('nd.sort(r)', 'nd.uniqueValues(ints)'),
  ...each('isin intersect1d union1d setdiff1d setxor1d', 'ints, digits'),
];
