const nd = require('ndwasm');

const LENGTH = 2 ** 14;
const nextJob = () => new Promise((resolve) => setTimeout(resolve));

/** Makes every tensor that is not in use leave the heap, and fills the room that they leave with other values. */
function reuseHeap() {
  nd.configure({ heapBudget: 0 });
  return Array.from({ length: 8 }, () => nd.scope(() => nd.full([LENGTH], -1)));
}

test("it lends the tensor's own memory", () => {
  const tensor = nd.array([1, 2, 3, 4], 'float32').reshape([2, 2]);
  tensor.get(1).withData((data) => {
    expect(data).toEqual(Float32Array.of(3, 4));
    data[0] = 9;
  });
  expect(tensor.tolist().flat()).toEqual([1, 2, 9, 4]);
});

test('it refuses a read-only view, even a contiguous one', () => {
  const base = nd.zeros([1, 1]);
  for (const view of [nd.broadcastTo(base, [1, 1, 1]), base.diagonal()]) {
    expect(() => view.withData((data) => data.fill(1))).toThrow(/^withData: .*read-only/);
  }
  expect(base.item()).toBe(0);
});

describe.each([
  ['a function that returns a promise', (work) => (data) => nextJob().then(() => work(data))],
  ['an async function', (work) => async (data) => (await nextJob(), work(data))],
  ['a function that returns a thenable', (work) => (data) => ({ then: (done) => setTimeout(() => done(work(data))) })],
])('with %s', (_, later) => {
  test('a late write reaches the tensor, and no result that was made before it', async () => {
    const tensor = nd.zeros([LENGTH]);
    const loan = tensor.withData(later((data) => data.fill(7).length));
    const result = tensor.add(1);
    const others = reuseHeap();
    expect(await loan).toBe(LENGTH);
    reuseHeap();
    expect([tensor, result, ...others].map((t) => nd.unique(t).tolist())).toEqual([
      [7],
      [1],
      ...others.map(() => [-1]),
    ]);
  });

  test('a late write reaches no other tensor after dispose, and the memory is freed then', async () => {
    const tensor = nd.zeros([LENGTH]);
    const loan = tensor.withData(later((data) => void data.fill(7)));
    tensor.dispose();
    const fresh = nd.zeros([LENGTH]);
    expect(fresh.max().item()).toBe(0);
    const before = nd.runtime().liveBytes;
    await loan;
    expect(before - nd.runtime().liveBytes).toBeGreaterThanOrEqual(8 * LENGTH);
    expect(fresh.max().item()).toBe(0);
  });

  test('bools that are written late become 0 or 1, though only a view is left', async () => {
    const tensor = nd.zeros([2], 'bool');
    const view = tensor.get('::-1');
    const loan = tensor.withData(later((data) => (data[0] = 200)));
    tensor.dispose();
    await loan;
    expect([...view.tobytes()]).toEqual([0, 1]);
  });

  test('a view that the promise gives is a copy', async () => {
    const tensor = nd.ones([2]);
    (await tensor.withData(later((data) => data))).fill(5);
    expect(tensor.tolist()).toEqual([1, 1]);
  });
});

test('one loan stays open when another ends', async () => {
  const tensor = nd.zeros([LENGTH]);
  const loan = tensor.withData((data) => nextJob().then(() => void data.fill(7)));
  await tensor.withData(async () => {});
  const result = tensor.add(1);
  await loan;
  reuseHeap();
  expect(result.max().item()).toBe(1);
});

test.each([
  ['throws', (tensor) => expect(() => tensor.withData(() => JSON.parse('{'))).toThrow(SyntaxError)],
  ['rejects', (tensor) => expect(tensor.withData(async () => JSON.parse('{'))).rejects.toThrow(SyntaxError)],
])('the loan ends when the callback %s', async (_, lend) => {
  const tensor = nd.zeros([LENGTH]);
  await lend(tensor);
  const before = nd.runtime().liveBytes;
  tensor.dispose();
  expect(before - nd.runtime().liveBytes).toBe(8 * LENGTH);
});

describe('a view of the lent memory comes back as a copy', () => {
  const place = (data) => [data.buffer, data.byteOffset, data.byteLength];
  const itself = (result) => result;
  class Input {
    constructor(data) {
      this.data = data;
    }
  }

  test.each([
    ['the data', itself, itself, 'Uint8Array', [1, 2, 3]],
    ['a part of it', (data) => data.subarray(1), itself, 'Uint8Array', [2, 3]],
    ['another typed array', (data) => new Int8Array(...place(data)), itself, 'Int8Array', [1, 2, 3]],
    ['a DataView', (data) => new DataView(...place(data)), itself, 'DataView', [1, 2, 3]],
    ['a Buffer', (data) => Buffer.from(...place(data)), itself, 'Buffer', [1, 2, 3]],
    ['in an array in an object', (data) => ({ all: [0, data] }), ({ all }) => all[1], 'Uint8Array', [1, 2, 3]],
    ['in an instance', (data) => new Input(data), ({ data }) => data, 'Uint8Array', [1, 2, 3]],
    ['in a map', (data) => new Map([['a', data]]), (map) => map.get('a'), 'Uint8Array', [1, 2, 3]],
    ['in a set', (data) => new Set([data]), (set) => [...set][0], 'Uint8Array', [1, 2, 3]],
  ])('%s', (_, give, take, className, values) => {
    const tensor = nd.array([1, 2, 3], 'uint8');
    const view = take(tensor.withData(give));
    const bytes = new Uint8Array(...place(view));
    expect([view.constructor.name, [...bytes]]).toEqual([className, values]);
    bytes.fill(9);
    expect(tensor.tolist()).toEqual([1, 2, 3]);
  });

  test('or is refused, where it cannot be replaced', () => {
    expect(() => nd.ones([2]).withData((data) => Object.freeze({ data }))).toThrow(/^withData: .*property data/);
  });

  test('and other results are the very same', () => {
    const own = { data: new Float64Array(2) };
    const { data } = own;
    expect(nd.ones([2]).withData(() => own)).toBe(own);
    expect(own.data).toBe(data);
    nd.ones([2]).withData((outer) => expect(nd.ones([2]).withData(() => outer)).toBe(outer));
  });
});
