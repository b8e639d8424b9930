// Runs the functions of docs/examples.md on files that NumPy saved, beside the same jobs in jobs.py.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const nd = require('ndwasm');
const { compile } = require('../../docs/snippets');
const { callPython, expectMatch, fromFile } = require('../../oracle');

const page = readFileSync(join(__dirname, '..', '..', '..', 'docs', 'examples.md'), 'utf8');
const scriptOf = (name) => compile(page.match(`function ${name}\\([^]*?\\n}`)[0]).script;
const example = (name) => new Function('nd', `${scriptOf(name)}; return ${name};`)(nd);
const job = (name) => fromFile(join(__dirname, 'jobs.py'), name);
const saved = (name) => nd.load(callPython(`lambda: npy_bytes(${job(name)}())`));

test('nearest neighbours by cosine over 50,000 × 384 float16 embeddings', async () => {
  const embeddings = await saved('embeddings');
  expect([embeddings.dtype, embeddings.shape]).toEqual(['float16', [50000, 384]]);
  const search = example('cosineIndex')(embeddings);
  const rows = [0, 31337, 49999];
  expectMatch(() => search(embeddings.get(rows), 10), job('neighbours'), [rows, 10], { indices: [1], ulps: 32 });
}, 60000);

test('contrast stretch and histogram of an image with NaN holes', async () => {
  const image = await saved('image');
  expectMatch((bins) => example('stretch')(image, bins), job('stretched'), [64], { indices: true });
});

test('statistics for each label of a record array', async () => {
  const records = await saved('records');
  expectMatch(() => example('byLabel')(records), job('by_label'), [], { indices: true, ulps: 64 });
});
