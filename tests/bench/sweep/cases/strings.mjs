import { comparing } from '../notation.mjs';

// Text is slow on both sides, so these have `height` elements.
export const inputs = {
  someInts: 'rng.integers(-1000000, 1000000, height)',
  someDates: "rng.integers(0, 2000000000, height).astype('M8[s]')",
  floatTexts: "perRow.astype('U')",
  intTexts: "someInts.astype('U')",
  dateTexts: "someDates.astype('U19')",
  prices: 'nd.round(nd.multiply(perRow, 100), 2)',
  perRow32: "perRow.astype('float32')",
};

export const cases = [
  ...['perRow', 'perRow32', 'prices', 'someInts'].map((name) =>
    comparing("r.astype('float64')", `${name}.astype('U')`),
  ),
  comparing("r.astype('M8[s]').astype('int64')", 'nd.datetimeAsString(someDates)'),
  "floatTexts.astype('float64')",
  "intTexts.astype('int64')",
  "dateTexts.astype('M8[s]')",
];
