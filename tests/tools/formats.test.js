// The command line on text tables, safetensors and pickles, and `convert`.
const { readdirSync } = require('node:fs');
const { join } = require('node:path');
const { temporaryFolder } = require('../files/support');
const { callPython, fromFile } = require('../oracle');
const { cli, run } = require('./support');

const place = temporaryFolder();
const inPython = (name, path) => callPython(fromFile(join(__dirname, 'formats.py'), name), place(path));
const ndwasm = (line) => run(process.execPath, [cli, ...line.split(' ')], { cwd: place('.') });
const read = (name) => JSON.parse(inPython('read', name));

beforeAll(() => inPython('write', '.'));

test.each([
  [
    'info --stats rain.csv',
    0,
    /shape +\[2\].*as text\n +fields +3\n +city +U4\n +day +datetime64\[D\]\n +mm +float64 +min 1.5/s,
  ],
  ['info notes.npy', 0, /=name +U20\n +x +float64\n +v +int8\[2\]\n$/],
  ['info model.safetensors', 0, /2 members\n +w +float32 +\[2, 3\].*\n +b +int16.*\n +metadata:\n +format +np\n$/],
  ['info run.npz', 0, /config.seed +float64 +\[\].*pickled\n +config.name +U1.*\n +steps +int64/],
  ['info run.pkl', 0, /args.className.*args.state.rate.*loss +float64 +\[2\].*layers.0.w +float32.*note.*self/s],
  ['info scalars.npy', 0, /row.f0 +float64.*row.f1 +float64.*z +complex128/s],
  ['show rain.csv --member mm', 0, /^\[1.5 nan\]\n$/],
  ['show rain.csv 0', 0, /^\('Oslo', '2024-02-01', 1.5\)\n$/],
  ['show model.safetensors --member b 1', 0, /^-2\n$/],
  ['show run.npz --member config.seed', 0, /^7/],
  ['diff rain.csv rain-export --set dayfirst=true', 0, /^No difference/],
  ['diff rain.csv more-rain.tsv', 1, /^mm:\n/],
  ['diff model.npz model.safetensors', 0, /^No difference/],
  ['diff model.npy model.safetensors', 0, /^No difference/],
  ['diff model.npy run.pkl', 1, /^w:\n +Only in A/],
])('%s', async (line, code, pattern) => {
  expect(await ndwasm(line)).toEqual({ code, out: expect.stringMatching(pattern), err: '' });
});

describe('convert', () => {
  async function convert(...names) {
    for (let i = 1; i < names.length; i++) {
      expect(await ndwasm(`convert ${names[i - 1]} ${names[i]}`)).toEqual({ code: 0, out: '', err: '' });
    }
    return read(names.at(-1));
  }

  test('keeps named tensors', async () => {
    expect(await convert('model.npy', 'a.safetensors')).toEqual(read('model.npz'));
    expect(await convert('model.safetensors', 'a.npz')).toEqual(read('model.npz'));
  });

  test('keeps a matrix through CSV', async () => {
    expect(await convert('matrix.npy', 'b.csv', 'b.npy')).toEqual(read('matrix.npy'));
    expect(read('b.csv')).toEqual([
      ['0.1', '-1e-300'],
      ['nan', 'inf'],
    ]);
  });

  test.each(['cities.csv', 'cities.tsv', 'models.csv', 'thousandths.tsv'])('reads back its own %s', async (name) => {
    const source = name.replace(/\..*/, '.npy');
    const valuesOf = (arrays) => arrays[''].replace(/^<U\d+/, '');
    expect(valuesOf(await convert(source, name, `${name}.npy`))).toBe(valuesOf(read(source)));
  });

  test('keeps a table through members and records', async () => {
    const rows = [
      ['city', 'day', 'mm'],
      ['Oslo', '2024-02-01', '1.5'],
      ['Rome', '2024-02-03', 'nan'],
    ];
    expect(await convert('rain.csv', 'c.npz', 'c.tsv', 'c.npy', 'c.csv')).toEqual(rows);
    expect(read('c.npz').mm).toBe('float64 [1.5, nan]');
  });

  test('writes formulas as text, and negative numbers as numbers', async () => {
    const texts = ["'=1+1", "'+a", "'-a", "'@a", "'\t=a", "' =a", 'say "a,b"\nnow', 'plain'];
    expect(await convert('notes.npy', 'd.csv')).toEqual([
      ["'=name", 'x', 'v[0]', 'v[1]'],
      ...texts.map((text) => [text, '-1.5', '1', '2']),
    ]);
  });
});

test.each([
  ['info rain-export', /rain-export: line 3, column 2 .* set dayfirst .*--set NAME=VALUE/],
  ['info rain.csv --set dayfirst', /--set takes NAME=VALUE/],
  ['info text.npy', /not a .npy file but text/],
  ['info doubling.pkl', /too many values/],
  ['show run.npz --member config', /config.seed, config.name/],
  ['convert rain.csv refused.xlsx', /OUT must end in/],
  ['convert model.npz refused.npy', /--member: w, b/],
  ['convert cube.npy refused.csv', /shape \[2, 2, 2\] does not fit in a table/],
  ['convert rain.csv refused.safetensors', /refused.safetensors: .*city/],
])('%s is an error of one line, and writes nothing', async (line, pattern) => {
  const { code, out, err } = await ndwasm(line);
  expect({ code, out, err }).toEqual({ code: 2, out: '', err: expect.stringMatching(/^ndwasm: .*\n$/) });
  expect(err).toMatch(pattern);
  expect(readdirSync(place('.')).filter((name) => name.startsWith('refused'))).toEqual([]);
});
