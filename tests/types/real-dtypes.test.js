// Holds the types of all functions to the dtypes that they really give; see assertions.mjs.
const { execFileSync } = require('node:child_process');
const { join } = require('node:path');
const { typeErrors } = require('./compilers');

const options = { encoding: 'utf8', maxBuffer: Infinity };
const { program, uncalled } = JSON.parse(execFileSync(process.execPath, [join(__dirname, 'assertions.mjs')], options));

test('every function has a case in the sweep, or a call or a reason in calls.mjs', () => {
  expect(uncalled).toEqual([]);
});

test('the type of each call names the dtype that it gives, and no other unless calls.mjs says why', () => {
  expect(program.match(/\/\/ untrue/g).length).toBeGreaterThan(10_000);
  const control = "mayBe(nd.zeros(1))(some<nd.Tensor<'int8'>>()); // the control";
  const errors = typeErrors({ 'assertions.ts': `${program}\n${control}` });
  const findings = errors.map(({ line, message }) => `${line?.replace(/.*?\/\/ /, '')}: ${message.split('\n')[0]}`);
  expect(findings).toEqual([expect.stringMatching(/^the control/)]);
});
