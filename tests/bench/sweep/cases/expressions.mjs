import { pair } from '../notation.mjs';

export const cases = [
  pair("nd.evaluate('(x * y + x - 0.5) * y + 1', { x, y })", '(x * y + x - 0.5) * y + 1'),
  pair("nd.evaluate('((x - y) ** 2).sum()', { x, y })", '((x - y) ** 2).sum()'),
];

export const withoutCase = {
  'it is `evaluate` as a template tag, and the rows time it': 'expr',
  'NumPy has no such function': 'float fromObject',
};
