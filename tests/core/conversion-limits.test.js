// Tensors that are small in memory, and would be enormous as JavaScript values or text.
const { inspect } = require('node:util');
const nd = require('ndwasm');
require('ndwasm/jest');
const { npyOf, python, temporaryFolder } = require('../files/support');
const { cli, run } = require('../tools/support');

const place = temporaryFolder();
const spread = (value, shape, dtype) => nd.broadcastTo(nd.array(value, dtype), shape);
const qubits = () => spread(0, Array(24).fill(2));
/** The file of a record whose field `empty` takes no bytes, and is 200 million empty arrays. */
const hollow = (shape, value = 0) =>
  npyOf(`np.frombuffer(bytes([${value}]), [("x", "u1"), ("in", [("empty", "f8", (200000000, 0))])]).reshape(${shape})`);

function expectTooLarge(attempt, pattern) {
  expect(attempt).toThrow(nd.MemoryError);
  expect(attempt).toThrow(pattern);
}

test.each([
  ['an axis of length 0', () => nd.parseNpy(npyOf('np.zeros((200000000, 0))'))],
  ['one after many short axes', () => nd.zeros([...Array(28).fill(2), 0])],
  ['empty strings', () => nd.zeros([200000000, 0], 'U3')],
  ['a broadcast number', () => spread(1, [15000, 15000], 'uint8')],
  ['axes of length 1', () => spread(1, [1e7, ...Array(20).fill(1)], 'uint8')],
  ['bigints', () => spread(1, [1e8], 'int64')],
  ['complex numbers', () => spread(1, [5e7], 'complex64')],
  ['long strings', () => spread('x', [1500], 'S1000000')],
  ['records', () => nd.broadcastTo(nd.array([{ x: true }]), [1e8])],
  ['a subarray', () => nd.parseNpy(hollow('1'))],
])('too many values by %s are refused', (_, make) => {
  const tensor = make();
  expectTooLarge(() => tensor.tolist(), /^tolist: .* too large .* the limit is 125,000,000/);
  expectTooLarge(() => JSON.stringify({ tensor }), /^toJSON: /);
});

test('so is one such record', () => {
  expectTooLarge(() => nd.parseNpy(hollow('1')).item(), /^item: /);
});

test.each([
  ['many short axes', qubits],
  ['a summary of many axes', () => spread(0, Array(10).fill(7), 'uint8')],
  ['a subarray', () => nd.parseNpy(hollow('1'))],
  ['a subarray of a lone record', () => nd.parseNpy(hollow('()'))],
  ['long strings', () => spread('x', [1000], 'S1000000')],
])('too much text by %s is refused', (_, make) => {
  const tensor = make();
  for (const print of [String, inspect, nd.array2string]) {
    expectTooLarge(() => print(tensor), /too large to print: .* the limit is 5,000,000/);
  }
});

test.each([{ threshold: Infinity }, { edgeitems: 1e9 }, { threshold: 1e9, floatmode: 'fixed', precision: 1000 }])(
  'so is too much text by the options %j',
  (options) => {
    expectTooLarge(() => nd.array2string(spread(0, [options.precision ? 1e6 : 1e8]), options), /^array2string: /);
  },
);

test('what is large but real is converted', () => {
  const frame = spread(7, [1080, 1920, 3], 'uint8').tolist();
  expect([frame.length, frame[1079][1919]]).toEqual([1080, [7, 7, 7]]);
  const line = nd.array2string(spread(7, [1e6], 'uint8'), { threshold: Infinity, maxLineWidth: Infinity });
  expect(line === `[${Array(1e6).fill(7).join(' ')}]`).toBe(true);
});

test('what shows little is printed, whatever its size', () => {
  expect(String(nd.zeros([200000000, 0]))).toBe('[]');
  expect(nd.zeros([0, 200000000]).tolist()).toEqual([]);
  expect(String(spread(1, [40000, 40000], 'uint8'))).toBe(python('str(np.broadcast_to(np.uint8(1), (40000, 40000)))'));
  const records = nd.broadcastTo(nd.parseNpy(npyOf('np.zeros(1, [("x", "u1", (2,))])')), [1e9]);
  expect(String(records)).toBe(python('str(np.zeros(2000, [("x", "u1", (2,))]))'));
});

test("Jest's matchers compare such tensors, and a snapshot of one is refused", () => {
  expect(nd.zeros([200000000, 0], 'U3')).toEqual(nd.zeros([200000000, 0], 'U3'));
  expect(nd.parseNpy(hollow('1'))).not.toEqualTensor(nd.parseNpy(hollow('1', 1)));
  expectTooLarge(() => require('ndwasm/jest').serializer.serialize(qubits(), { indent: '' }, ''), /too large to print/);
});

test('the command line refuses to show them, and still compares them', async () => {
  const ndwasm = (...args) => run(process.execPath, [cli, ...args]);
  const [a, b] = [0, 1].map((value) => place(`${value}.npy`, hollow('1', value)));
  const long = place('long.npy', npyOf('np.zeros(6000000, "u1")'));
  for (const args of [[a], [long, '--all']]) {
    const err = expect.stringMatching(/^ndwasm: \S+\.npy: \w+ of shape \[\d+\] is too large to print/);
    expect(await ndwasm('show', ...args)).toEqual({ code: 2, out: '', err });
  }
  expect(await ndwasm('diff', a, b)).toMatchObject({ code: 1, out: expect.stringMatching(/1 of 1 element differs/) });
});
