const { compile, runSnippets } = require('./snippets');

test.each([
  'nd.add([1], 2) // [4]',
  'nd.negative([0]) // [0]',
  'console.log(nd.zeros([2]).shape); // [3]',
  'if (true) { nd.sum([1]); // 1n\n }',
  'nd.zeros([1]); // throws ValueError',
  'nd.zeros([-1]); // throws IndexError',
  "test('a test', () => expect(1).toBe(2));",
  'nd.missing();',
  'const = 1;',
])('a wrong snippet fails: %s', (code) => expect(runSnippets([code])).rejects.toThrow());

test('snippets see earlier names, and may declare them anew', () =>
  runSnippets([
    "import { ones } from 'ndwasm';\nconst a: nd.Tensor = ones([1]);",
    'const b = a.add(1);\nnd.zeros([-1]); // throws ValueError',
    'const a = b.add(1);\n[a, { b }]; // [[3], { b: [2] }]',
  ]));

test('prose claims nothing', () => {
  expect(compile('nd.ones([2]); // float64 [2]\nnd.ones([2]); // 2 ones\nnd.ones([1]); // [1]').claims).toBe(1);
});
