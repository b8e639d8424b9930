// Cheap results are dropped from the heap and computed again when they are used. None of that may show in the values.
const fc = require('fast-check');
const nd = require('ndwasm');
const { EXPORT_ROWS } = require('../support/export-rows');
const { holds } = require('../support/properties');
const { WRITES, valuesToChange } = require('../support/writes');

/** Results of up to 4 KiB are parked, and never dropped. */
const LENGTH = 1024;
/** Leaves all that cannot be computed again in the heap, but only 512 KiB of what can. */
const BUDGET = 2 ** 24;
const liveBytes = () => nd.runtime().liveBytes;

/** Gives the bytes that left the heap. */
function dropResults() {
  const before = liveBytes();
  nd.configure({ heapBudget: BUDGET });
  for (const filler of [nd.zeros([BUDGET / 256]), nd.zeros([BUDGET / 256])]) filler.dispose();
  return before - liveBytes();
}

// What earlier tests left must not be counted when it leaves.
beforeEach(() => {
  nd.configure({ heapBudget: 0 });
  dropResults();
});

const ramp = () => nd.array(valuesToChange(LENGTH));

describe('a dropped result comes back with the same bits', () => {
  const places = (a) => nd.array(Int32Array.from({ length: a.size }, (_, i) => (i * 7) % a.size));
  const mask = (a) => nd.array(Array.from({ length: a.size }, (_, i) => i % 9 > 0));
  const square = (a) => a.reshape([32, 32]);
  const TURN = nd.scope(() => nd.eye(2).get('::-1').multiply([1, -1]));
  const named = (name) => name.split('.').reduce((space, part) => space[part], nd);
  const each = (names, argumentsFor) => names.split(' ').map((name) => [name, (a) => named(name)(...argumentsFor(a))]);
  const CALLS = [
    ...each('exp array copy cumsum cumprod round sinc angle nanToNum diff zerosLike onesLike emptyLike', (a) => [a]),
    ...each('ascontiguousarray ravel tril triu', (a) => [square(a).T]),
    ...each('add append', (a) => [a, a.get('::-1')]),
    ['isclose', (a) => nd.isclose(a.get(':40').reshape([-1, 1]), a)],
    ...each('concatenate stack vstack hstack dstack columnStack', (a) => [[a, a]]),
    ...each('roll tile repeat pad delete fullLike', (a) => [a, 2]),
    ...each('take takeAlongAxis', (a) => [a, places(a)]),
    ...each('astype asarray', (a) => [a, 'complex128']),
    ...each('zeros ones empty', (a) => [a.shape]),
    ...each('eye identity tri', () => [100]),
    ['arange', (a) => nd.arange(a.size)],
    ...each('clip insert', (a) => [a, 5, 50]),
    ['full', (a) => nd.full(a.shape, 3n)],
    ['linspace', (a) => nd.linspace(0, 1, a.size)],
    ['reshape', (a) => square(a).T.reshape([-1])],
    ['flatten', (a) => a.flatten()],
    ['diag', (a) => nd.diag(a.get(':40'))],
    ['get', (a) => a.get(places(a))],
    ['where', (a) => nd.where(mask(a), a, -0)],
    ['select', (a) => nd.select([mask(a)], [a])],
    ['choose', (a) => nd.choose(mask(a), [a, 1])],
    ['outer', (a) => nd.outer(a, [1, 2])],
    ['ufunc.outer', (a) => nd.subtract.outer(a, [1, 2])],
    ['fuse', nd.fuse((a) => a.multiply(2).add(1).tanh())],
    ...each('nancumsum cumulativeSum cumulativeProd modf', (a) => [a]),
    ['frexp', (a) => nd.frexp(nd.broadcastTo(a, [2, a.size]))],
    ...each('divmod polyval', (a) => [[3], a]),
    ...each('convolve correlate kron', (a) => [a, [1, 2]]),
    ...each('dot inner matmul', (a) => [a.reshape([-1, 2]), TURN]),
    ...each('sum prod max min mean', (a) => [a.reshape([1, -1]), 0]),
    ...each('compress extract', (a) => [mask(a), a]),
    ...each('nonzero argwhere flatnonzero', (a) => [nd.broadcastTo(mask(a), [2, a.size])]),
    ...each('trilIndices triuIndices', () => [100]),
    ...each('diagflat vander', (a) => [a.get(':40')]),
    ...each('fft.fftshift fft.ifftshift gradient', (a) => [square(a)]),
    ...each('fft.fftfreq fft.rfftfreq', (a) => [a.size]),
    ['tensordot', (a) => nd.tensordot(a.reshape([-1, 2]), TURN, 1)],
    ['matvec', (a) => nd.matvec(TURN, a.reshape([-1, 2]))],
    ['vecmat', (a) => nd.vecmat(a.reshape([-1, 2]), TURN)],
    ['vecdot', (a) => nd.vecdot(a.reshape([-1, 1]), [2])],
    ['einsum', (a) => nd.einsum('i,i->i', a, a)],
    ['cross', (a) => nd.cross(a.get('1:').reshape([-1, 3]), [1, 2, 3])],
    ['resize', (a) => nd.resize(a, [1500])],
    ['block', (a) => nd.block([a, a])],
    ['unpackbits', (a) => nd.unpackbits(nd.array(Uint8Array.from(Array(a.size).keys())))],
    ['ufunc.accumulate', (a) => nd.subtract.accumulate(a)],
    ['meshgrid', (a) => nd.meshgrid(a.get(':40'), a.get('-30:'))],
    ['indices', () => nd.indices([30, 40])],
    ['random.random', (a) => nd.random.defaultRng(1).random(a.size)],
    ['random.uniform', (a) => nd.random.defaultRng(1).uniform(2, 3, a.size)],
    ['random.integers', (a) => nd.random.defaultRng(1).integers(0, 9, a.size)],
    ['set', (a) => ((result) => (result.set('::2', a.get('1::2')), result))(nd.zeros(a.shape))],
  ];

  test.each(CALLS)('%s', (_, call) => {
    const a = ramp();
    const expected = nd.scope(() => [call(a)].flat());
    const results = [call(a)].flat();
    const withViews = (tensors) => tensors.flatMap((t) => [t.get('::-1'), t]);
    const all = withViews(results);
    expect(dropResults()).toBeGreaterThanOrEqual(results.reduce((total, t) => total + t.nbytes, 0));
    a.dispose();
    expect(all.map((t) => nd.digest(t))).toEqual(withViews(expected).map((t) => nd.digest(t)));
  });

  test('for every export that is marked repeatable', () => {
    const marked = EXPORT_ROWS.filter((row) => row.isRepeatable).map((row) => row.name);
    expect(CALLS.map(([name]) => name).sort()).toEqual([...marked, 'add', 'exp'].sort());
  });
});

describe.each(WRITES)('%s', (_, write) => {
  const values = valuesToChange(LENGTH);
  const doubled = values.map((value) => 2 * value);

  test.each(['before', 'after'])('leaves alone the results that are dropped %s it', (when) => {
    const a = ramp();
    const [first, second] = [a.add(a), a.negative().multiply(-2)];
    if (when === 'before') dropResults();
    write(a);
    dropResults();
    expect([first.tolist(), second.tolist()]).toEqual([doubled, doubled]);
  });

  test('keeps every state of a loop that uses its temporaries later', () => {
    const history = (step) => {
      const a = ramp();
      const turns = Array.from({ length: 12 }, (_, turn) => {
        const state = step(() => a.add(turn));
        step(() => (turn % 3 === 0 ? a.set('::-1', state) : write(a)));
        if (turn % 4 === 0) dropResults();
        return state;
      });
      dropResults();
      return [a, ...turns].map((state) => state.tolist());
    };
    expect(history((work) => work())).toEqual(history(nd.scope));
  });

  test('is not lost on a result that has just been made', () => {
    const expected = ramp();
    write(expected);
    const result = ramp().add(0);
    write(result);
    dropResults();
    expect(result.tolist()).toEqual(expected.tolist());
  });

  test('is not undone by computing again, nor seen by later results', () => {
    const expected = ramp();
    write(expected);
    expect(expected.tolist()).not.toEqual(values);
    const result = ramp().add(0);
    const later = result.multiply(2);
    dropResults();
    write(result);
    dropResults();
    expect([later.tolist(), result.tolist()]).toEqual([doubled, expected.tolist()]);
  });
});

test.each([
  ['set', (a, next) => a.set('1:', next.get(':-1'))],
  ['out', (a, next) => next.subtract(a, { out: a })],
])('a loop that writes back through %s has nearly all of its temporaries dropped', (_, writeBack) => {
  const a = ramp();
  const before = liveBytes();
  for (let turn = 0; turn < 200; turn++) {
    writeBack(a, a.add(1).multiply(2));
    if (turn === 0) dropResults();
  }
  dropResults();
  expect((liveBytes() - before) / a.nbytes).toBeLessThan(40);
});

test('computing one of several results again leaves none of the others in the heap', () => {
  const [, whole] = nd.modf(ramp());
  dropResults();
  const before = liveBytes();
  expect(whole.toTypedArray()[0]).toBe(LENGTH);
  expect(liveBytes() - before).toBe(whole.nbytes);
});

test('a call that wrote one result to `out` is not repeated for the other', () => {
  const a = ramp();
  const [, remainder] = nd.divmod(a, 7, { out: [a, null] });
  dropResults();
  const values = valuesToChange(LENGTH);
  expect([remainder.tolist(), a.tolist()]).toEqual([values.map((x) => x % 7), values.map((x) => Math.floor(x / 7))]);
});

test('computing a draw again does not move its generator', () => {
  const [generator, twin] = [nd.random.defaultRng(5), nd.random.defaultRng(5)];
  const drawn = generator.random(LENGTH);
  dropResults();
  expect([drawn.tolist(), generator.random()]).toEqual([twin.random(LENGTH).tolist(), twin.random()]);
});

test('a result made inside withData keeps the values of that moment', () => {
  const a = ramp();
  const result = a.withData((data) => {
    data.fill(1);
    const sum = a.add(1);
    dropResults();
    data.fill(5);
    return sum;
  });
  dropResults();
  expect(result.tolist()).toEqual(Array(LENGTH).fill(2));
});

test('a result is dropped although the input of its operand is gone', () => {
  const operand = nd.add(Float64Array.from(Array(LENGTH).keys()), 1);
  const result = operand.add(1);
  expect(dropResults()).toBe(result.nbytes);
  expect(result.get(-1).item()).toBe(LENGTH + 1);
});

describe('a result is not dropped', () => {
  const wellUsed = (a) => (Array.from({ length: 10 }, () => a.add(1).dispose()), a);
  const seenBy = (look) => () => ((result) => (nd.scope(() => look(result)), result))(ramp().add(1));
  const repeated = (count, step) => (a) => Array(count).fill(0).reduce(step, a);

  test.each([
    [
      'if its input is far larger',
      () =>
        nd
          .array(new Float64Array(100 * LENGTH))
          .get(`:${LENGTH}`)
          .add(1),
    ],
    ['if its input is far larger, though it once had many uses', () => wellUsed(ramp()).greater(5)],
    ['if it is small, and has many inputs', () => nd.stack(Array.from({ length: 10 }, (_, i) => nd.full([8], i)))],
    ['if it is a deep product', () => ((a) => a.matmul(a))(nd.array(new Float64Array(300 ** 2)).reshape([300, 300]))],
    ['if a deep product was written to it', () => ((a) => a.matmul(a, { out: a.copy() }))(nd.ones([300, 300]))],
    ['if it is a sum over a long broadcast axis', () => nd.broadcastTo(ramp(), [100, LENGTH]).sum(0)],
    ['if it is a polynomial of a high degree', () => nd.polyval(Array(50).fill(1), ramp())],
    ['if the call also made a far larger one', () => nd.indices([LENGTH, 100 * LENGTH], { sparse: true })[0]],
    [
      'if it is costly in its dtype, though cheap in others',
      () => nd.array(ramp().astype('complex128').tolist()).sqrt(),
    ],
    ['if it is a long fused chain', () => nd.fuse(repeated(40, (a) => a.add(1)))(ramp())],
    ['if it shows the sign of a NaN inside a fused chain', () => nd.fuse((a) => a.add(1).copysign(a.mod(a)))(ramp())],
    ['if it shows the sign of a NaN through outer', () => nd.copysign.outer(1, ramp().add(1))],
    ['if it shows the sign of a NaN through accumulate', () => nd.copysign.accumulate(ramp().add(1))],
    ['if the sign of a NaN was written to it', () => nd.copysign(1, ramp().add(1), { out: nd.zeros([LENGTH]) })],
    ['once digest has seen its bits', seenBy(nd.digest)],
    ['once signbit has', seenBy(nd.signbit)],
    ['once copysign has', seenBy((t) => nd.copysign(1, t))],
    ['once copysign.outer has', seenBy((t) => nd.copysign.outer(1, t))],
    ['once copysign.reduce has', seenBy((t) => nd.copysign.reduce(t))],
    ['once copysign.at has', seenBy((t) => nd.copysign.at(nd.ones(t.shape), '...', t))],
    ['once a fused reduction has', seenBy(nd.fuse((t) => t.signbit().sum()))],
    ['once frombuffer has', seenBy((t) => nd.frombuffer(t, 'uint8'))],
    ['once tobytes has', seenBy((t) => t.tobytes())],
    ['once tobytes has, through a copy', seenBy((t) => t.get('::-1').tobytes())],
    ['once serializeNpy has, through a copy', seenBy((t) => nd.serializeNpy(t.get('::-1')))],
  ])('%s', (_, make) => {
    const result = make();
    dropResults();
    const before = liveBytes();
    result.dispose();
    expect(before - liveBytes()).toBeGreaterThanOrEqual(result.nbytes);
  });

  test.each([
    ['costly steps', LENGTH, (a) => a.sin()],
    ['steps on few elements', 520, (a) => a.add(1)],
  ])('after several %s', (_, length, step) => {
    const start = nd.array(valuesToChange(length));
    dropResults();
    const before = liveBytes();
    repeated(24, step)(start);
    dropResults();
    expect(liveBytes()).toBeGreaterThan(before);
  });
});

describe('an input is not copied for results that are all gone', () => {
  const BYTES = 2 ** 23;
  const LOOSE_ENDS = [
    ['disposed', (results) => results.forEach((result) => result.dispose())],
    ['computed again', (results) => results.forEach((result) => result.max().dispose())],
    [
      'disposed, with the results made from them',
      (results) => {
        const later = results.map((result) => result.negative());
        dropResults();
        [...results, ...later].forEach((result) => result.dispose());
      },
    ],
  ];
  const CHANGES = [
    ['dispose', (a) => a.dispose()],
    ['set', (a) => a.set(0, 1)],
    ['out', (a) => a.add(1, { out: a })],
  ];

  /** Tensors are copied out of the heap into Node's buffers. */
  function copiesMadeBy(work) {
    const allocate = jest.spyOn(Buffer, 'allocUnsafeSlow');
    work();
    const copies = allocate.mock.calls.filter(([size]) => size === BYTES).length;
    allocate.mockRestore();
    return copies;
  }

  function droppedResultsOf(a) {
    const results = [1, 2, 3].map((k) => a.add(k));
    dropResults();
    nd.configure({ heapBudget: 2 ** 28 });
    return results;
  }

  const input = () => nd.array(new Float64Array(BYTES / 8));

  describe.each(CHANGES)('by %s', (_, change) => {
    test.each(LOOSE_ENDS)('if they were %s', (_, finish) => {
      const a = input();
      finish(droppedResultsOf(a));
      nd.configure({ heapBudget: 2 ** 28 });
      expect(copiesMadeBy(() => change(a))).toBe(0);
    });

    test('if only a temporary that was written over needed it', () => {
      const a = input();
      const temporary = a.add(1);
      temporary.multiply(2);
      temporary.dispose();
      expect(copiesMadeBy(() => change(a))).toBe(0);
    });

    test('but is for one that is left', () => {
      const a = input();
      const [left, ...others] = droppedResultsOf(a);
      for (const result of others) result.dispose();
      expect(copiesMadeBy(() => change(a))).toBe(1);
      expect(left.mean().item()).toBe(1);
    });

    test('though an earlier write had to copy it', () => {
      const a = input();
      const results = droppedResultsOf(a);
      a.fill(2);
      a.withData(() => {});
      for (const result of [...results, a.add(1)]) result.dispose();
      expect(copiesMadeBy(() => change(a))).toBe(0);
    });
  });

  test('and one that was kept for them is freed with the last', () => {
    const a = input();
    const results = droppedResultsOf(a);
    a.dispose();
    const before = liveBytes();
    expect(results[0].item(0)).toBe(1);
    for (const result of results) result.dispose();
    expect(liveBytes()).toBeLessThanOrEqual(before);
  });
});

describe('a result is written over a temporary', () => {
  /** The bytes that the heap gains by the second step. Each test has a length of its own, and so starts unprejudiced. */
  function costOf(length, second, first = (a) => a.add(1)) {
    const temporary = first(nd.array(valuesToChange(length)));
    const expected = nd.scope(() => first(nd.array(valuesToChange(length))));
    const expectedResult = nd.scope(() => second(expected));
    const before = liveBytes();
    const result = second(temporary);
    const cost = liveBytes() - before;
    expect(result.strides).toEqual(expectedResult.strides);
    expect([result, temporary].map((t) => nd.digest(t))).toEqual([expectedResult, expected].map((t) => nd.digest(t)));
    return cost / temporary.nbytes;
  }

  test.each([
    ['as the first operand', 1100, (t) => t.multiply(2)],
    ['as the second', 1110, (t) => nd.subtract(2, t)],
    ['by a power that is a square', 1120, (t) => t.power(2)],
    ['in Fortran order', 1130, (t) => t.sqrt(), (a) => a.reshape([10, -1]).T.add(1)],
    ['in a narrow dtype', 3000, (t) => t.multiply(2), (a) => nd.full(a.shape, 3, 'float16')],
  ])('%s', (_, ...args) => expect(costOf(...args)).toBe(0));

  test.each([
    ['that is read twice', 1200, (t) => t.add(t.get('::-1'))],
    ['that is read in reverse', 1210, (t) => t.get('::-1').add(1)],
    ['of which only a part is read', 1220, (t) => t.get('1:').add(1)],
    ['whose bits are read', 1230, (t) => nd.copysign(t, -1)],
    ['that a composite function needs again', 1240, (t) => nd.sinc(t)],
  ])('but not over one %s', (_, ...args) => expect(costOf(...args)).toBeGreaterThan(0.99));

  test('but not where that has just proved a mistake', () => {
    const twice = () => costOf(1300, (t) => t.multiply(2));
    expect([twice(), twice()]).toEqual([0, 1]);
  });
});

test('a long chain of updates stays right, however often it is read', () => {
  let total = ramp();
  const kept = [];
  for (let step = 1; step <= 3000; step++) {
    total = total.add(1);
    if (step % 97 === 0) kept.push([total, LENGTH + step]);
    if (step % 41 === 0) dropResults();
  }
  expect(kept.map(([tensor]) => tensor.get(0).item())).toEqual(kept.map(([, first]) => first));
});

test('any program gives the values that it gives on plain arrays', () => {
  const SHORT = 520;
  const STEPS = {
    load: (all, _, __, k) =>
      all.push(((values) => [nd.array(values), values])(Float64Array.from(Array(SHORT).keys(), (i) => i * k))),
    full: (all, _, __, k) => all.push([nd.full([SHORT], k), new Float64Array(SHORT).fill(k)]),
    add: (all, [s, x], [t, y]) => all.push([s.add(t), x.map((value, i) => value + y[i])]),
    scale: (all, [s, x], _, k) => all.push([s.multiply(k), x.map((value) => value * k)]),
    flip: (all, [s, x]) => all.push([s.get('::-1').copy(), x.toReversed()]),
    view: (all, [s, x]) => all.push([s.get('...'), x]),
    scope: (all, [s, x]) => all.push([nd.scope(() => s.add(1).negative()), x.map((value) => -(value + 1))]),
    set: (_, [s, x], __, k) => (s.set(k, -k), (x[k] = -k)),
    out: (_, [s, x], [t, y]) => (s.add(t, { out: s }), x.set(x.map((value, i) => value + y[i]))),
    shift: (_, [s, x]) => (s.set('1:', s.get(':-1')), x.copyWithin(1, 0)),
    // After this, writes to the tensor become steps.
    miss: (_, [s, x], __, k) => (s.add(1), s.set(0, k), (x[0] = k), dropResults()),
    lend: (_, [s, x], __, k) => s.withData((data) => (data[k] = x[k] = 0.5)),
    read: (_, [s, x]) => expect(s.toTypedArray()).toEqual(x),
    dispose: (all, first) => all.length > 1 && all.splice(all.indexOf(first), 1)[0][0].dispose(),
    // With no budget at all, the inputs leave the heap as well.
    squeeze: () => nd.configure({ heapBudget: 0 }),
    drop: dropResults,
  };
  const names = fc.constantFrom(...Object.keys(STEPS), 'add', 'add', 'scale');
  const programs = fc.array(fc.tuple(names, fc.nat(7), fc.nat(7), fc.integer({ min: 1, max: 9 })), {
    maxLength: 40,
    size: 'max',
  });
  holds(programs, (program) => {
    const all = [];
    STEPS.load(all, null, null, 1);
    const recent = (age) => all.at(-1 - (age % all.length));
    for (const [name, first, second, k] of program) STEPS[name](all, recent(first), recent(second), k);
    dropResults();
    const differs = ([tensor, values]) => tensor.toTypedArray().some((value, i) => !Object.is(value, values[i]));
    expect(all.findIndex(differs)).toBe(-1);
    for (const [tensor] of all) tensor.dispose();
  });
});
