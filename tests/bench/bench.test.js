// Keeps the benchmark's programs and sweep complete and right. Nothing here is timed.
const { execFileSync } = require('node:child_process');
const { join } = require('node:path');

const { withoutCase, differences, ofWrongOrder } = JSON.parse(
  execFileSync(process.execPath, [join(__dirname, 'check.mjs')]),
);

test('every exported function has a case in the sweep, or a reason to have none', () => {
  expect(withoutCase).toEqual([]);
});

test("every program at a tiny size and every small case gives NumPy's result", () => {
  expect(Object.keys(differences)).toEqual(expect.arrayContaining(['images/mandelbrot', 'shapes/small: m.T']));
  expect(Object.entries(differences).filter(([, difference]) => difference)).toEqual([]);
});

test('the comparison notices the right values in a wrong order', () => {
  expect(ofWrongOrder).toMatch(/"sum".*where NumPy has/);
});
