// The relative error against mpmath, tails included. docs/scipy.md has the table that NDWASM_POINTS=200 prints.
const special = require('ndwasm/special');
const { callPython, fromFile } = require('../../oracle');

const BOUNDS = {
  erf: 4e-16,
  erfc: 1e-15,
  ndtr: 1e-15,
  erfinv: 1e-15,
  ndtri: 1e-15,
  expit: 5e-16,
  logit: 7e-16,
  xlogy: 5e-16,
  gamma: 2e-15,
  gammaln: 1e-15,
  digamma: 1e-15,
  beta: 2e-13,
  gammainc: 5e-13,
  gammaincc: 5e-13,
  betainc: 1e-12,
  stdtr: 5e-13,
};
const { NDWASM_POINTS } = process.env;

test.each(Object.entries(BOUNDS))('%s is within %d', (name, bound) => {
  const count = Number(NDWASM_POINTS ?? 24);
  const columns = [...callPython(fromFile(`${__dirname}/exact.py`, 'cases'), name, count)];
  const exact = columns.pop();
  expect(exact.size).toBeGreaterThan(count);
  const errors = special[name](...columns)
    .subtract(exact)
    .divide(exact)
    .abs();
  const worst = columns.map((column) => column.item(errors.argmax().item()));
  if (NDWASM_POINTS) process.stderr.write(`${name}: ${errors.max().item().toExponential(1)} at ${worst}\n`);
  expect(errors.max().item()).toBeLessThan(bound);
});
