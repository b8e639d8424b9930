const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { typeErrors } = require('../types/compilers');

test('expressions and plain objects fit the types of ONNX Runtime and Comlink', () => {
  expect(typeErrors({ 'usage.ts': readFileSync(join(__dirname, 'usage.ts'), 'utf8') })).toEqual([]);
});
