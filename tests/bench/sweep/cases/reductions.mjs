import { each } from '../notation.mjs';

export const cases = [
  ...each('sum mean std var max min ptp argmax argmin cumsum cumulativeSum', 'x'),
  ...each('prod cumprod cumulativeProd nanprod', 'nearOne'),
  ...each('sum mean std max argmax cumsum', 'm, { axis: 0 }'),
  ...each('sum mean std max argmax cumsum', 'm, { axis: 1 }'),
  ...each('sum max', 'x32'),
  ...each('sum max', 'ints'),
  ...each('nansum nanmean nanstd nanvar nanmax nanmin nanargmax nanargmin nancumsum', 'gappy'),
  ...each('any all sum countNonzero', 'mask'),
  'nd.all(allTrue)',
  'nd.countNonzero(x)',
  'nd.sum(triples, { axis: 2 })',
  'nd.add.reduce(m)',
  'nd.maximum.accumulate(x)',
];
