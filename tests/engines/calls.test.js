// Calls that fail, and calls that do not, in every engine. An exception that unwinds wrongly shows as a trap, as
// memory that is never freed, or as wrong results afterwards.
const { inChildProcess } = require('../support/child');
const { findEngines } = require('./engines');

const THREADS = 3;
const LARGE = 2 ** 20;

/** Each call, and the class of NumPy's error for it. */
const FAILURES = [
  [(nd) => nd.zeros([-1]), 'ValueError'],
  [(nd) => nd.ones([2, 3]).get([7]), 'IndexError'],
  [(nd) => nd.ones([2, 3]).get(0, 0, 0), 'IndexError'],
  [(nd) => nd.ones([2, 3]).reshape([4, -1]), 'ValueError'],
  [(nd) => nd.ones([2, 3]).sum({ axis: 2 }), 'AxisError'],
  [(nd) => nd.add(nd.ones([2, 3]), nd.ones([4])), 'ValueError'],
  [(nd) => nd.bitwiseAnd(nd.ones([2]), nd.ones([2])), 'TypeError'],
  [(nd) => nd.add(nd.ones([2]).astype('uint8'), 300), 'OverflowError'],
  [(nd) => nd.max(nd.zeros([0])), 'ValueError'],
  [(nd) => nd.concatenate([nd.ones([2, 3]), nd.ones([2, 4])]), 'ValueError'],
  [(nd) => nd.matmul(nd.ones([2, 3]), nd.ones([2, 3])), 'ValueError'],
  [(nd) => nd.einsum('ij,jk', nd.ones([2, 3]), nd.ones([2, 3])), 'ValueError'],
  [(nd) => nd.linalg.inv(nd.zeros([3, 3])), 'LinAlgError'],
  [(nd) => nd.linalg.eig(nd.full([3, 3], NaN)), 'LinAlgError'],
  [(nd) => nd.fft.fft([1, 2], { n: 0 }), 'ValueError'],
  [(nd) => nd.zeros([2 ** 20, 2 ** 20]), 'MemoryError'],
  // These fail in the middle of work that threads share.
  [(nd, large) => nd.take(nd.ones([large - 1]), nd.arange(large).astype('int32')), 'IndexError'],
  [(nd, large) => nd.power(nd.ones([large]).astype('int32'), nd.full([large], -1).astype('int32')), 'ValueError'],
  [(nd) => nd.linalg.cholesky(nd.zeros([512, 32, 32])), 'LinAlgError'],
  [(nd) => nd.linalg.solve(nd.zeros([512, 32, 32]), nd.ones([32])), 'LinAlgError'],
];

/** Runs in the engine. Gives what the call gave or threw, and throws if the heap is not as it was. */
function attempt(nd, call) {
  const describe = (value) => {
    if (value instanceof nd.Tensor) return `${value.dtype} [${value.shape}] ${nd.digest(value)}`;
    // An ImageData shows different properties in each engine.
    if (value?.data instanceof Uint8ClampedArray) return describe([value.width, value.height, value.data]);
    if (typeof value === 'function') return 'a function';
    return typeof value === 'object' && value ? `{${Object.values(value).map(describe)}}` : String(value);
  };
  const before = nd.runtime().liveBytes;
  let outcome;
  try {
    outcome = nd.scope(() => describe(call()));
  } catch (error) {
    outcome = `throws ${error}`;
  }
  const product = nd.scope(() => nd.matmul(nd.arange(6).reshape([2, 3]), nd.ones([3])).tolist());
  const leaked = nd.runtime().liveBytes - before;
  if (`${product}` !== '3,12' || leaked > 0)
    throw new Error(`${outcome}, and then [${product}] and ${leaked} more bytes`);
  return outcome;
}

/** Runs in the engine. Gives each function on each list of arguments, most of which are wrong for it. */
function everyCall(nd) {
  const matrix = () =>
    nd.array([
      [4, 0.3, -1.7],
      [0.3, 5, 2.1],
      [-1.7, 2.1, 6],
    ]);
  const ARGUMENTS = {
    none: () => [],
    'a negative shape': () => [[-1]],
    'a matrix': () => [matrix()],
    'two matrices': () => [matrix(), matrix().get('::-1')],
    'two float32 vectors': () => [0.1, 0.3].map((start) => nd.linspace(start, 0.9, { num: 9 }).astype('float32')),
    'a complex matrix': () => [matrix().multiply({ re: 0.5, im: 0.25 })],
    'an empty matrix': () => [nd.zeros([0, 3])],
    'shapes that differ': () => [nd.ones([2, 3]), nd.ones([4, 5])],
    'an axis too many': () => [matrix(), { axis: 2 }],
    'indices too large': () => [matrix(), [7, -9]],
    'a word': () => [matrix(), 'word'],
    'an output too small': () => [matrix(), matrix(), { out: nd.zeros([2]) }],
  };
  // These are classes or asynchronous, change settings, or give something different each time.
  const LEFT_OUT = /^([A-Z]|load|genfromtxt|save|open|empty|setPrint|(ready|shutdown|configure|runtime|scope)$)/;
  const spaces = { nd, linalg: nd.linalg, fft: nd.fft };
  return Object.entries(spaces).flatMap(([space, functions]) =>
    Object.keys(functions)
      .filter((name) => typeof functions[name] === 'function' && !LEFT_OUT.test(name))
      .flatMap((name) =>
        Object.entries(ARGUMENTS).map(([title, make]) => [
          `${space}.${name} of ${title}`,
          () => functions[name](...make()),
        ]),
      ),
  );
}

const job = `async (nd) => {
  nd.configure({ threads: ${THREADS} });
  await nd.ready();
  const attempt = ${attempt};
  const failures = [${FAILURES.map(([call]) => call)}].map((call) => attempt(nd, () => call(nd, ${LARGE})));
  const calls = Object.fromEntries((${everyCall})(nd).map(([title, call]) => [title, attempt(nd, call)]));
  return { failures, calls, threads: nd.runtime().threads };
}`;

let inNode;
beforeAll(() => {
  inNode = inChildProcess(job);
});

test("Node throws NumPy's errors, and hundreds of the other calls end in each way", () => {
  expect(inNode.failures).toEqual(FAILURES.map(([, kind]) => expect.stringMatching(`^throws ${kind}: `)));
  const outcomes = Object.values(inNode.calls);
  const failed = outcomes.filter((outcome) => outcome.startsWith('throws '));
  expect(Math.min(failed.length, outcomes.length - failed.length)).toBeGreaterThan(500);
  expect(failed.filter((outcome) => outcome.includes('RuntimeError'))).toEqual([]);
});

for (const { name, hasThreads, run } of findEngines()) {
  test(`${name} gives the same errors and bits as Node, and its heap stays sound`, async () => {
    expect(await run(job)).toEqual({ ...inNode, threads: hasThreads ? THREADS : 1 });
  });
}
