const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const fc = require('fast-check');
const nd = require('ndwasm');
const { callPython, fromFile } = require('../oracle');
const { python, npyOf, hex, expectLikeFile, expectRefusal, inChunks, temporaryFolder } = require('./support');

const place = temporaryFolder();
/** The value of a Python expression, in which the names of pickles.py are defined. */
const evaluate = (source) => callPython(fromFile(join(__dirname, 'pickles.py'), 'value_of'), source);
const asNumpyReads = (file) => callPython(fromFile(join(__dirname, 'pickles.py'), 'as_numpy_reads'), file);
const pickled = (source, protocol = 4) => evaluate(`pickle.dumps(${source}, ${protocol})`);
const opcodes = (text) => Buffer.from(`\x80\x04${text}`, 'latin1');
const PROTOCOLS = [2, 3, 4, 5];

/** As `spelled` in pickles.py. It shows the kind of each value, and which ones are the same object. */
function spelled(root) {
  const seen = new Map();
  const pairs = (entries) => [...entries].map((pair) => pair.map(spell));
  function spell(value) {
    if (typeof value !== 'object' || value === null) return value;
    if (ArrayBuffer.isView(value)) return ['bytes', hex(value)];
    if (Object.getPrototypeOf(value) === Object.prototype) return value;
    if (seen.has(value)) return ['seen', seen.get(value)];
    if (!Array.isArray(value) || value.length > 0) seen.set(value, seen.size);
    if (value instanceof nd.Tensor) return ['tensor', hex(python('files.normal_file(*args)', nd.serializeNpy(value)))];
    if (value instanceof nd.PickledObject) return ['instance', value.className, spell(value.state)];
    if (Array.isArray(value)) return ['list', ...value.map(spell)];
    if (value instanceof Set) return ['set', ...[...value].sort()];
    return value instanceof Map ? ['map', ...pairs(value)] : ['object', ...pairs(Object.entries(value))];
  }
  return spell(root);
}

async function expectLikeNumpy(file) {
  expect(spelled(await nd.loadObject(file))).toEqual(asNumpyReads(file));
}

describe('loadObject gives what np.load does', () => {
  test.each(PROTOCOLS)('for every kind of value in protocol %i', async (protocol) => {
    for (const name of evaluate('list(VALUES)')) {
      const file = pickled(`VALUES["${name}"]`, protocol);
      expect({ [name]: spelled(await nd.loadObject(file)) }).toEqual({ [name]: asNumpyReads(file) });
    }
    expect({}.polluted).toBeUndefined();
  });

  test.each(PROTOCOLS)('for random nests of random arrays in protocol %i', async (protocol) => {
    for (let seed = 0; seed < 25; seed++)
      await expectLikeNumpy(pickled(`random_value(${4 * seed + protocol})`, protocol));
  });

  test.each([
    ['a dict', 'files.npy({"w": np.ones(2), "epoch": 3})'],
    ['a ragged array', 'files.npy(objects([np.arange(2), np.arange(3)], 2))'],
    ['records with objects', 'files.npy(VALUES["records with objects"])'],
    ['a plain .npy', 'files.npy(CUBE)'],
    ['a field that is called O', 'files.npy(np.ones(2, [("O", "i4")]))'],
    ['an archive', 'files.npz({"a": CUBE, "meta": VALUES["dicts"][1]}, True)'],
  ])('for %s as NumPy saves it, also from a stream', async (_, source) => {
    const file = evaluate(source);
    await expectLikeNumpy(file);
    expect(spelled(await nd.loadObject(inChunks(file, 7)))).toEqual(asNumpyReads(file));
  });

  test.each(['dict.npy', 'archive.npz', 'bare.pkl'])('for %s from Python 2 and NumPy 1', (name) =>
    expectLikeNumpy(readFileSync(join(__dirname, 'python2', name))),
  );
});

test.each(PROTOCOLS)("ml_dtypes' arrays and scalars keep their dtype in protocol %i", async (protocol) => {
  for (const dtype of ['bfloat16', 'float8_e4m3fn', 'float8_e5m2']) {
    const [a, scalar] = await nd.loadObject(pickled(`(a := np.array([1.5, -2], ml_dtypes.${dtype}), a[0])`, protocol));
    expect([a.dtype, a.tolist(), scalar]).toEqual([dtype, [1.5, -2], 1.5]);
  }
});

test('Fortran order stays, a record scalar is an object, and fields follow their offsets', async () => {
  const source =
    'CUBE.T, (r := np.array([(1, 2.5)], [(("title", "f0"), "u1"), ("f1", "f8")]))[0], r[["f1", "f0"]], VALUES["records with objects"][0]';
  const [cube, record, swapped, mixed] = await nd.loadObject(pickled(`(${source})`));
  expect(cube.strides).toEqual([4, 16, 48]);
  expect(record).toEqual({ f0: 1, f1: 2.5 });
  expect(swapped.tolist()).toEqual([{ f0: 1, f1: 2.5 }]);
  expect(mixed.c).toEqual({ f0: 2.5, f1: null });
});

test('dtype and voidAs apply to the arrays inside, and progress reaches the total', async () => {
  const file = evaluate('files.npy({"a": np.arange(90000), "v": np.array([56], "u1").view("V1"), "n": np.int8(2)})');
  const reports = [];
  const options = { dtype: 'float32', voidAs: 'float8_e4m3fn', onProgress: (progress) => reports.push(progress) };
  const { a, v, n } = await nd.loadObject(place('options.npy', file), options);
  expectLikeFile(a, npyOf('np.arange(90000, dtype="f4")'));
  expect([v.dtype, v.tolist(), n]).toEqual(['float32', [1], 2]);
  expect(reports.at(-1)).toEqual({ loaded: file.length, total: file.length });
  expect((await nd.loadObject(inChunks(file, 5000))).a.size).toBe(90000);
});

describe('any other class becomes a description', () => {
  const described = (className, parts) => Object.assign(new nd.PickledObject(className), parts);

  test('and a call is never made', async () => {
    const path = place('made by the pickle');
    const call = `type("Call", (), {"__reduce__": lambda _: (os.mkdir, (${JSON.stringify(path)},))})()`;
    const [made, after] = await nd.loadObject(pickled(`[${call}, 1]`));
    expect([made, after]).toStrictEqual([described('posix.mkdir', { args: [path] }), 1]);
    expect(existsSync(path)).toBe(false);
  });

  test.each([
    ['datetime.timedelta(1, 2)', 'datetime.timedelta', { args: [1, 2, 0] }],
    ['collections.deque([1])', 'collections.deque', { args: [], items: [1] }],
    ['collections.Counter(a=2)', 'collections.Counter', { args: [{ a: 2 }] }],
    ['dict', 'builtins.dict', {}],
    ['np.float32', 'numpy.float32', {}],
  ])('for %s', async (source, className, parts) => {
    for (const protocol of PROTOCOLS) {
      expect(await nd.loadObject(pickled(source, protocol))).toEqual(described(className, parts));
    }
  });

  test('with keywords and entries', async () => {
    const object = await nd.loadObject(opcodes('cm\nC\n)}\x8c\x01kK\x01s\x92K\x02K\x03s.'));
    expect(object).toEqual(described('m.C', { args: [], keywords: { k: 1 }, entries: new Map([[2, 3]]) }));
  });

  test.each([
    ['np.ones(1, np.longdouble)', 'numpy.ndarray'],
    ['np.zeros(1, "V3")', 'numpy.ndarray'],
    ['np.zeros(1, {"a": ("i4", 0), "b": ("i4", 2)})', 'numpy.ndarray'],
    ['np.ma.array([1])', 'numpy.ma.core._mareconstruct'],
  ])('as does %s, which no tensor can hold', async (source, className) => {
    const [array, after] = await nd.loadObject(pickled(`[${source}, 1]`));
    expect([array.className, after]).toEqual([className, 1]);
  });
});

describe('allowPickle', () => {
  const archive = (compress = 'False') => evaluate(`files.npz({"a": CUBE, "meta": sharing()}, ${compress})`);

  test.each(['False', 'True'])('reads pickled members, with compression %s', async (compress) => {
    const file = archive(compress);
    expect(spelled(await nd.loadNpz(file, { allowPickle: true }))).toEqual(asNumpyReads(file));
    const expected = evaluate('spelled(sharing())');
    expect(spelled(await (await nd.openNpz(file, { allowPickle: true })).load('meta'))).toEqual(expected);
    expect(spelled(await (await nd.openNpz(file)).load('meta', { allowPickle: true }))).toEqual(expected);
  });

  test('is needed, and the refusal says so', async () => {
    const advice = /pickled.*loadObject.*allowPickle/;
    await expectRefusal(() => nd.loadNpz(archive()), nd.FormatError, advice);
    await expectRefusal(() => nd.loadNpz(archive(), { allowPickle: false }), nd.FormatError, advice);
    await expectRefusal(async () => (await nd.openNpz(archive())).load('meta'), nd.FormatError, advice);
    await expectRefusal(() => nd.loadNpz(archive(), { allowPickle: 'no' }), TypeError, /true or false, got a string/);
    await expectRefusal(() => nd.load(npyOf('{}'), { allowPickle: true }), TypeError, /allowPickle/);
  });

  test('checks the CRC, and frees the members before a damaged one', async () => {
    const file = evaluate('files.npz({"first": sharing(), "last": {"key": "marker"}})');
    const damaged = file.with(Buffer.from(file).indexOf('marker'), 0x4d);
    await expectRefusal(() => nd.loadNpz(damaged, { allowPickle: true }), nd.FormatError, /'last'.*CRC/);
  });
});

describe('bad input', () => {
  const int32 = (value) => Buffer.from(Uint32Array.of(value).buffer).toString('latin1');
  const counted = (code, text) => code + int32(text.length) + text;
  const dtype = (code) => `cnumpy\ndtype\n${counted('X', code)}\x85R(K\x03\x8c\x01|NNNtb`;
  const array = (shape, type, data) =>
    `cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\n\x85R(K\x01(${shape.map((n) => `J${int32(n)}`).join('')}t${type}\x89${data}tb`;
  /** Stores a value, and lists what `use` makes of it many times. */
  const repeated = (value, use) => `${value}\x940](${use('h\x00').repeat(300)}e.`;
  const large = 'x'.repeat(100_000);
  const doubling = Array.from({ length: 60 }, (_, i) => `h${String.fromCharCode(i)}2\x86\x94`).join('');

  test.each([
    ['no end', 'K\x01', /truncated/],
    ['a length beyond the file', `\x8e${'\xff'.repeat(8)}.`, /truncated/],
    ['a name without an end', 'cos', /truncated/],
    ['an unknown opcode', '\xff.', /opcode 0xff/],
    ['a later protocol', '\x80\x06N.', /newer than 5/],
    ['an empty stack', '.', /too few values/],
    ['a value from below the mark', 'N(\x85.', /too few values/],
    ['no mark', 'Nt.', /no mark/],
    ['an unknown reference', 'h\x05.', /value 5/],
    ['a key alone', '}(Nu.', /no value/],
    ['invalid UTF-8', '\x8c\x01\xff.', /UTF-8/],
    ['buffers that are elsewhere', '\x97.', /buffer_callback/],
    ['a huge integer', `${counted('\x8b', large)}.`, /limit of 4 KiB/],
    ['deep nesting', `N${'\x85'.repeat(100_000)}.`, /limit of 500/],
    ['too many values', `${']0'.repeat(4_000_000)}N.`, /more values than the limit/],
    ['too little data', `${array([9], dtype('u1'), 'C\x01x')}.`, /9 bytes has 1 bytes/],
    ['too few objects', `${array([9], dtype('O8'), ']')}.`, /9 objects has 0/],
    ['a negative length', `${array([-1], dtype('u1'), 'C\x00')}.`, /shape is malformed/],
    ['a billion empty rows', `${array([1e9, 0], dtype('O8'), ']')}.`, /expands/],
    ['one buffer for many arrays', repeated(counted('B', large), (it) => array([1e5], dtype('u1'), it)), /expands/],
    [
      'one text for many bytes',
      repeated(counted('X', large), (it) => `c_codecs\nencode\n${it}U\x06latin1\x86R`),
      /expands/,
    ],
    ['one list for many sets', repeated(`](${'N'.repeat(1e5)}e`, (it) => `cbuiltins\nset\n${it}\x85R`), /expands/],
    [
      'a dtype that contains itself',
      `${array([1], 'cnumpy\ndtype\nU\x02V8\x85R\x94(NNh\x00)\x86tb', 'C\x00')}.`,
      /limit/,
    ],
  ])('%s is refused', (_, text, pattern) => expectRefusal(() => nd.loadObject(opcodes(text)), nd.FormatError, pattern));

  test('values that double sixty times stay shared', async () => {
    const [left, right] = await nd.loadObject(opcodes(`]\x94${doubling}.`));
    expect(left).toBe(right);
  });

  test('a request for a huge buffer is only described', async () => {
    const object = await nd.loadObject(opcodes(`cbuiltins\nbytearray\nJ${int32(2e9)}\x85R.`));
    expect([object.className, object.args]).toEqual(['builtins.bytearray', [2e9]]);
  });

  test('every truncation is refused', async () => {
    const file = evaluate('files.npy(sharing())');
    for (let length = 0; length < file.length; length++) {
      await expectRefusal(() => nd.loadObject(file.subarray(0, length)), nd.FormatError, /truncated|empty/);
    }
  });

  test('fuzzing: a damaged pickle gives a value or a typed error, and leaks nothing', async () => {
    const names = [
      'dicts',
      'scalars',
      'other scalars',
      'layouts',
      'records',
      'object arrays',
      'records with objects',
      'cycles',
    ];
    const seeds = [2, 5].flatMap((protocol) => names.map((name) => pickled(`VALUES["${name}"]`, protocol)));
    seeds.push(readFileSync(join(__dirname, 'python2', 'bare.pkl')));
    const byte = fc.oneof(
      fc.nat(40),
      fc.nat(255),
      fc.constantFrom(...Buffer.from('()02NR]abehstu}\x85\x86\x88\x94', 'latin1')),
    );
    const edit = fc.tuple(fc.noBias(fc.nat()), fc.nat(2), fc.array(byte, { maxLength: 2 }));
    const numRuns = Number(process.env.NDWASM_FUZZ_RUNS ?? 5000);
    const outcomes = new Set();
    const cases = fc.tuple(fc.constantFrom(...seeds), fc.array(edit, { minLength: 1, maxLength: 3 }));
    for (const [seed, edits] of fc.sample(cases, { seed: 1, numRuns })) {
      const bytes = [...seed];
      for (const [at, count, added] of edits) bytes.splice(2 + (at % seed.length), count, ...added);
      const before = nd.runtime().liveBytes;
      await nd.loadObject(Uint8Array.from(bytes)).then(
        () => outcomes.add('a value'),
        (error) => {
          const isSound = error instanceof nd.FormatError && !/\p{Cc}/u.test(error.message);
          outcomes.add(isSound && nd.runtime().liveBytes <= before ? 'a FormatError' : `${error}: ${hex(bytes)}`);
        },
      );
    }
    expect([...outcomes].sort()).toEqual(['a FormatError', 'a value']);
  });
});
