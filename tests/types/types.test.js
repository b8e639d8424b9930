const { join } = require('node:path');
const ts = require('typescript');

test('results have the dtype in their type', () => {
  const source = join(__dirname, '..', '..', 'js');
  const { config } = ts.readConfigFile(join(source, '..', 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, join(source, '..'));
  const file = join(__dirname, 'dtypes.ts');
  const program = ts.createProgram([file], { ...options, paths: { ndwasm: [join(source, 'index.ts')] } });
  const problems = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(problems.map(({ file, start }) => file.text.slice(start).split('\n')[0])).toEqual([]);
});
