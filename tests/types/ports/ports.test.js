// Runs the ports beside their originals in exercises.py. ../types.test.js compiles them.
const { mkdtempSync, readFileSync, rmSync } = require('node:fs');
const { join } = require('node:path');
const { buildSync } = require('esbuild');
const nd = require('ndwasm');
const ts = require('typescript');
const { expectMatch, fromFile } = require('../../oracle');
const { inChildProcess } = require('../../support/child');

const folder = mkdtempSync(join(__dirname, '..', '..', '..', '.build', 'ports-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The path of a port as JavaScript. */
function built(name) {
  const outfile = join(folder, `${name}.js`);
  buildSync({ entryPoints: [join(__dirname, `${name}.ts`)], outfile, format: 'cjs' });
  return outfile;
}

const original = (name) =>
  fromFile(
    join(__dirname, 'exercises.py'),
    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  );

/** The bytes of an ONNX model whose inputs and outputs are floats of any shape. */
function modelOf(node, { inputs, outputs }) {
  // The package does not export the schema of its own models.
  const { ModelProto, TensorProto } =
    require('../../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js').onnx;
  const floats = (name) => ({ name, type: { tensorType: { elemType: TensorProto.DataType.FLOAT } } });
  const graph = { name: 'model', node, input: inputs.map(floats), output: outputs.map(floats) };
  return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
}

const exercises = Object.entries(require(built('exercises')));
const WITH_INDICES = ['primes', 'confusionMatrix', 'commonestWords', 'largestDrawdown'];

test('there are 25 exercises', () => expect(exercises).toHaveLength(25));

test.each(exercises)('%s gives what NumPy does', (name, port) => {
  expectMatch(port, original(name), [], { indices: WITH_INDICES.includes(name), ulps: 64, scale: 'largest' });
});

test.each(['exercises.ts', 'onnx.ts'])('%s has no cast, no `any` and no silenced error', (file) => {
  const text = readFileSync(join(__dirname, file), 'utf8');
  const isEscape = (node) =>
    ts.isAssertionExpression(node) || ts.isNonNullExpression(node) || node.kind === ts.SyntaxKind.AnyKeyword;
  const firstEscape = (node) => (isEscape(node) ? node.getText() : ts.forEachChild(node, firstEscape));
  expect(firstEscape(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true))).toBeUndefined();
  expect(text).not.toContain('@ts-');
});

test('an image goes through ONNX Runtime and comes out classified as in NumPy', () => {
  const rng = nd.random.defaultRng(0);
  const pixels = rng.integers(0, 256, [6, 7, 4], { dtype: 'uint8' });
  const weights = rng.normal(0, 4, [3, 10]);
  const model = modelOf(
    [
      { opType: 'GlobalAveragePool', input: ['batch'], output: ['pooled'] },
      { opType: 'Flatten', input: ['pooled'], output: ['features'] },
      { opType: 'MatMul', input: ['features', 'weights'], output: ['logits'] },
    ],
    { inputs: ['batch', 'weights'], outputs: ['logits'] },
  );
  // ONNX Runtime loads its wasm with `import()`, which Jest does not allow.
  const { labels, scores } = inChildProcess(
    (_, port, bytes, ...lists) => require(port).classified(Uint8Array.from(bytes), ...lists),
    built('onnx'),
    [...model],
    pixels.tolist(),
    weights.tolist(),
  );
  const port = () => [nd.array(labels, 'int32'), nd.array(scores, 'float32')];
  expectMatch(port, original('classified'), [pixels, weights], { indices: true, ulps: 64 });
});
