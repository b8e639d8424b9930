const nd = require('ndwasm');
const { inChildProcess } = require('../support/child');

const isDisposed = (tensor) => {
  try {
    tensor.tolist();
    return false;
  } catch (error) {
    if (error instanceof nd.DisposedError) return true;
    throw error;
  }
};

/** The bytes that stay allocated after `work`. No finalizer can run in between. */
function bytesKeptBy(work) {
  const before = nd.runtime().liveBytes;
  work();
  return nd.runtime().liveBytes - before;
}

describe('dispose', () => {
  test.each(['dispose', Symbol.dispose])('%p frees at once, and a second call does nothing', (method) => {
    let tensor;
    const held = bytesKeptBy(() => (tensor = nd.ones([1024])));
    expect(held).toBeGreaterThanOrEqual(8192);
    expect(bytesKeptBy(() => tensor[method]())).toBe(-held);
    expect(bytesKeptBy(() => tensor[method]())).toBe(0);
  });

  test.each([
    ['an operand', (t) => nd.add(1, t)],
    ['a method', (t) => t.sum()],
    ['a view', (t) => t.reshape([1])],
    ['get', (t) => t.get(0)],
    ['set', (t) => t.set(0, 1)],
    ['an index', (t) => nd.ones([2]).get(t)],
    ['out', (t) => nd.add([1], 1, { out: t })],
    ['item', (t) => t.item()],
    ['toTypedArray', (t) => t.toTypedArray()],
    ['withData', (t) => t.withData(() => {})],
    ['hashCode', (t) => nd.hashCode(t)],
  ])('a disposed tensor throws in %s', (_, use) => {
    const tensor = nd.zeros([1]);
    tensor.dispose();
    expect(() => use(tensor)).toThrow(nd.DisposedError);
  });

  test('views outlive their base, and the last one frees the memory', () => {
    const kept = bytesKeptBy(() => {
      const base = nd.arange(4);
      const view = base.get('2:');
      base.dispose();
      base.dispose();
      const reuser = nd.zeros([4]);
      expect(view.tolist()).toEqual([2, 3]);
      for (const tensor of [view, reuser]) tensor.dispose();
    });
    expect(kept).toBe(0);
  });

  test('lists and scalars that became operands leave nothing behind', () => {
    const tensor = nd.ones([3], 'int8');
    const kept = bytesKeptBy(() => {
      nd.add(tensor, [1, 2, 3]).dispose();
      nd.where([true, false, true], tensor, 0).dispose();
      tensor.get([0, 1]).dispose();
      tensor.set([0, 1], [5, 6]);
    });
    expect(kept).toBe(0);
  });
});

describe('scope', () => {
  test('frees what it made and did not return', () => {
    const outer = nd.ones([3]);
    let temporary;
    const result = nd.scope(() => (temporary = outer.add(1)).multiply(2));
    expect([outer, temporary, result].map(isDisposed)).toEqual([false, true, false]);
    expect(result.tolist()).toEqual([4, 4, 4]);
    expect(bytesKeptBy(() => expect(nd.scope(() => outer.add(1).sum().item())).toBe(6))).toBe(0);
  });

  test('keeps the keys and values of a map, and the members of a set', () => {
    const [map, set] = nd.scope(() => [new Map([[nd.ones([1]), nd.ones([2])]]), new Set([nd.ones([3])])]);
    expect([...map.keys(), ...map.values(), ...set].map(isDisposed)).toEqual([false, false, false]);
  });

  test('keeps tensors returned in arrays and objects, and views of what it frees', () => {
    const [first, { second }] = nd.scope(() => [nd.ones([1]), { second: nd.arange(4).get('2:') }]);
    nd.zeros([4]);
    expect([first.tolist(), second.tolist()]).toEqual([[1], [2, 3]]);
  });

  test('hands its result to the scope around it', () => {
    let inner;
    nd.scope(() => {
      inner = nd.scope(() => nd.ones([1]));
      expect(isDisposed(inner)).toBe(false);
    });
    expect(isDisposed(inner)).toBe(true);
  });

  test('does not take over an older tensor that it returns or writes to', () => {
    const older = nd.ones([1]);
    nd.scope(() => {
      nd.scope(() => older);
      nd.add(older, 1, { out: older });
    });
    expect(older.tolist()).toEqual([2]);
  });

  test('frees everything when the function throws', () => {
    let temporary;
    const failing = () => {
      temporary = nd.ones([1]);
      throw new RangeError('from the caller');
    };
    expect(() => nd.scope(failing)).toThrow(RangeError);
    expect([temporary, nd.ones([1])].map(isDisposed)).toEqual([true, false]);
  });

  test('refuses an async function', () => {
    expect(() => nd.scope(async () => 1)).toThrow(TypeError);
    expect(() => nd.scope(() => Promise.resolve(1))).toThrow(TypeError);
  });
});

// What a scope returns is never dropped to be computed again, so these tensors have to move out of the heap.
describe('over the heap budget', () => {
  const LENGTH = 2 ** 15;
  const churn = () => Array.from({ length: 100 }, (_, i) => nd.scope(() => nd.full([LENGTH], i)));

  beforeEach(() => nd.configure({ heapBudget: 2 ** 20 }));

  test('tensors keep their values, and views still share them', () => {
    const base = nd.arange(LENGTH);
    const view = base.get('::-1');
    const others = churn();
    view.set(0, -1);
    churn();
    expect(base.get('-2:').tolist()).toEqual([LENGTH - 2, -1]);
    expect(others.map((tensor) => tensor.mean().item())).toEqual(others.map((_, i) => i));
  });

  test('one call may use more than the budget', () => {
    expect(nd.stack(churn()).sum().item()).toBe(4950 * LENGTH);
  });

  test('it grows to hold what a scope needs', () => {
    const bytesInHeap = () => nd.scope(() => (churn(), nd.runtime().liveBytes));
    const needed = 100 * 8 * LENGTH;
    expect(bytesInHeap()).toBeLessThan(needed / 2);
    expect(bytesInHeap()).toBeGreaterThan(needed / 2);
  });

  test('withData holds its memory in place', () => {
    const tensor = nd.zeros([LENGTH]);
    tensor.withData((data) => {
      churn();
      data.fill(2);
    });
    expect(tensor.sum().item()).toBe(2 * LENGTH);
  });
});

test('tensors that outlive their job keep their values, and abandoned ones are freed', () => {
  const { wrong, freed } = inChildProcess(async (nd) => {
    require('node:v8').setFlagsFromString('--expose-gc');
    const collect = require('node:vm').runInNewContext('gc');
    const pause = () => new Promise((resolve) => setTimeout(resolve, 2));
    nd.configure({ heapBudget: 2 ** 25 });
    const kept = [];
    for (let i = 0; i < 300; i++) {
      const tensor = nd.scope(() => nd.full([2 ** 17], i).get('::-1'));
      if (i % 7 === 0) kept.push([tensor, i]);
      // Some are used again in a later job, and some are disposed there.
      if (i % 50 === 49) kept.at(-6)[0].set(0, kept.at(-6)[1]);
      if (i % 90 === 89) kept.splice(-8, 1)[0][0].dispose();
      if (i % 10 === 0) await pause();
    }
    const before = nd.runtime().liveBytes;
    for (let i = 0; i < 1000 && nd.runtime().liveBytes > before / 2; i++) await pause().then(() => collect());
    const freed = nd.runtime().liveBytes <= before / 2;
    return { freed, wrong: kept.filter(([tensor, i]) => !tensor.equal(i).all().item()).map(([, i]) => i) };
  });
  expect({ wrong, freed }).toEqual({ wrong: [], freed: true });
});

test("the host's weak references keep their targets until the job ends, as the language promises", () => {
  const isAlive = inChildProcess((nd) => {
    const source = new Float64Array(2 ** 20);
    const reference = (() => new WeakRef({}))();
    for (let i = 0; i < 200; i++) nd.array(source);
    return reference.deref() !== undefined;
  });
  expect(isAlive).toBe(true);
});

describe('a frozen tensor', () => {
  function freezeDeeply(value) {
    if (Object(value) === value && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freezeDeeply);
    return value;
  }

  test.each([Object.freeze, Object.seal, Object.preventExtensions, freezeDeeply])('works after %p', (freeze) => {
    const tensor = freeze(nd.arange(6).reshape([2, 3]));
    expect(tensor.shape).toEqual([2, 3]);
    expect(tensor.shape).toBe(tensor.shape);
    tensor.set(0, 0, 9);
    expect([tensor.sum().item(), String(tensor.T.get(0))]).toEqual([24, '[9. 3.]']);
  });

  test('works if its dtype had not been used before', () => {
    const tensor = freezeDeeply(nd.add(nd.array([1], 'int8'), nd.array([2], 'uint8')));
    expect([tensor.dtype, tensor.item()]).toEqual(['int16', 3]);
  });

  test('is disposed once, by itself or by a scope', () => {
    const base = nd.ones([1024]);
    const frozen = [Object.freeze(base.get('1:'))];
    nd.scope(() => void frozen.push(Object.freeze(base.get('2:'))));
    for (const tensor of [...frozen, ...frozen]) tensor.dispose();
    expect([...frozen, base].map(isDisposed)).toEqual([true, true, false]);
    expect(bytesKeptBy(() => base.dispose())).toBe(-8192);
  });
});

test('dispose through a read-only proxy leaves the tensor its memory', () => {
  const tensor = nd.ones([1024]);
  expect(bytesKeptBy(() => new Proxy(tensor, { set: () => true }).dispose())).toBe(0);
  expect(tensor.sum().item()).toBe(1024);
});
