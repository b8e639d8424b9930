// Programs that must compile. They mark the lines that must not with @ts-expect-error.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { COMPILERS, typeErrors } = require('./compilers');

const FILES = ['dtypes.ts', 'correct-programs.ts', 'ports/exercises.ts', 'ports/onnx.ts'];
const programs = Object.fromEntries(FILES.map((file) => [file, readFileSync(join(__dirname, file), 'utf8')]));

test.each(Object.entries(COMPILERS))('correct programs compile with %s, and wrong dtypes do not', (_, compiler) => {
  expect(typeErrors(programs, compiler)).toEqual([]);
});
