import { comparing, each } from '../notation.mjs';

export const cases = [
  'nd.median(x)',
  'nd.nanmedian(gappy)',
  'nd.percentile(x, 90)',
  'nd.quantile(x, [0.25, 0.75])',
  'nd.nanpercentile(gappy, 90)',
  'nd.nanquantile(gappy, 0.9)',
  'nd.average(x, { weights: y })',
  ...each('cov corrcoef', 'tall, { rowvar: false }'),
  ...each('histogram histogramBinEdges', 'x, 50'),
  'nd.histogram2d(x, y, 20)',
  'nd.bincount(ints)',
  'nd.digitize(x, knots)',
  'nd.interp(x, knots, v)',
  ...each('diff gradient trapezoid unwrap', 'signed'),
  ...each('convolve correlate', 'x, perFeature'),
  'nd.polyval([1, 2, 3, 4], x)',
  'nd.polyfit(x, y, 3)',
  comparing('nd.sort(nd.abs(r))', 'nd.roots(perFeature)'),
];
