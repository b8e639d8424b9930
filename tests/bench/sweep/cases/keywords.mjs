import { each, pair } from '../notation.mjs';

export const inputs = {
  mostly: 'nd.less(m, 0.99)',
  everyFourth: "nd.arange(0, n, 4, { dtype: 'int64' })",
  someRows: "nd.arange(0, side, 2, { dtype: 'int64' })",
};

export const cases = [
  ...['grid', 'mostly'].map((mask) => `nd.add(m, 1, { out: target, where: ${mask} })`),
  ...each('sum mean std nanmean', 'x, { where: mask }'),
  ...each('sum mean', 'm, { axis: 0, where: mostly }'),
  'nd.sum(m, { where: mostly })',
  'nd.max(x, { initial: 0, where: mask })',
  "nd.ones([side, side], { order: 'F' })",
  "nd.onesLike(m, { order: 'F' })",
  ...each('add.reduceat maximum.reduceat', 'x, everyFourth'),
  'nd.add.reduceat(m, someRows)',
  'nd.add.reduceat(m, someRows, 1)',
  pair("x32.view('int32')", 'x32.view(np.int32)'),
];
