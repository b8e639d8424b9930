// Ports of exercises.py, with no cast. Each states the dtypes that it gives, so a type that is too wide fails too.
import * as nd from 'ndwasm';

type Floats = nd.Tensor<'float64'>;
type Singles = nd.Tensor<'float32'>;
type Bytes = nd.Tensor<'uint8'>;
type Indices = nd.Tensor<'int32'>;

export function checkerboard(): Bytes {
  const board = nd.zeros([6, 6], 'uint8');
  board.set('1::2', '::2', 1);
  board.set('::2', '1::2', 1);
  return nd.pad(board.multiply(255), 1, { constantValues: 128 });
}

export function standardisedColumns(): Singles {
  const a = nd.random.defaultRng(1).normal(5, 2, [20, 3]).astype('f4');
  return a.subtract(a.mean({ axis: 0 })).divide(nd.maximum(a.std(0), 1e-9));
}

export function gameOfLife(): nd.Tensor<'bool'> {
  let cells = nd.random.defaultRng(2).random([12, 12]).less(0.4);
  for (let step = 0; step < 5; step++) {
    const shifted = [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => nd.roll(cells, [i, j], [0, 1]).astype('int8')));
    const around = shifted.reduce((total, each) => total.add(each)).subtract(cells);
    cells = around.equal(3).bitwiseOr(cells.bitwiseAnd(around.equal(2)));
  }
  return cells;
}

export function heatEquation(): Floats {
  const u = nd.zeros(30);
  u.set('10:20', 1);
  for (let step = 0; step < 40; step++) nd.evaluate('u[1:-1] += 0.25 * (u[:-2] - 2 * u[1:-1] + u[2:])', { u });
  return u;
}

export function mandelbrot(): Indices {
  const [x, y] = nd.meshgrid(nd.linspace(-2, 1, 13), nd.linspace(-1, 1, 9));
  const c = x.add(y.multiply({ re: 0, im: 1 }));
  const z = nd.zerosLike(c);
  let steps = nd.zeros(c.shape, 'int32');
  for (let step = 0; step < 12; step++) {
    const inside = nd.abs(z).less(1.99);
    z.set(inside, nd.expr`${z}[${inside}] ** 2 + ${c}[${inside}]`);
    steps = steps.add(inside);
  }
  return steps;
}

export function primes(): Indices {
  const isPrime = nd.ones(100, 'bool');
  isPrime.set(':2', false);
  for (let i = 2; i < 10; i++) if (isPrime.item(i)) isPrime.set(`${i * i}::${i}`, false);
  return nd.flatnonzero(isPrime);
}

export function movingAverage(): Floats {
  const sums = nd.cumsum(nd.insert(nd.arange(12).power(2), 0, 0));
  return sums.get('3:').subtract(sums.get(':-3')).divide(3);
}

export function runLengths(): [nd.Tensor<'int16'>, nd.Tensor, nd.Tensor<'int16'>] {
  const a = nd.array([4, 4, 1, 1, 1, 7, 4, 4], 'int16');
  const starts: nd.Tensor<'int64'> = nd.concatenate([[0n], nd.flatnonzero(nd.diff(a)).add(1)]);
  const lengths = nd.diff(starts, { append: a.size });
  return [a.get(starts), lengths, nd.repeat(a.get(starts), lengths)];
}

export function confusionMatrix(): [Indices, Floats] {
  const [truth, guess] = nd.random.defaultRng(3).integers(0, 3, [2, 50]);
  const counts = nd.bincount(truth.multiply(3).add(guess), { minlength: 9 }).reshape(3, 3);
  return [counts, nd.trace(counts).divide(counts.sum())];
}

export function kMeans(): Floats {
  const points = nd.random.defaultRng(4).normal({ size: [40, 2] });
  let centres = points.get(':3');
  for (let step = 0; step < 5; step++) {
    const labels = nd.linalg.norm(points.get(':', null).subtract(centres), { axis: 2 }).argmin(1);
    centres = nd.stack([0, 1, 2].map((k) => points.get(labels.equal(k)).mean(0)));
  }
  return centres;
}

export function lineFit(): [Floats, Floats] {
  const x = nd.linspace(0, 1, 15);
  const y = x
    .multiply(3)
    .add(1)
    .add(nd.random.defaultRng(5).normal(0, 0.1, x.size));
  const [slope, intercept] = nd.polyfit(x, y, 1).tolist();
  const [solution] = nd.linalg.lstsq(nd.columnStack([x, nd.ones(x.size)]), y);
  return [x.multiply(slope).add(intercept), solution];
}

export function explainedVariance(): Floats {
  const data = nd.random.defaultRng(6).random([30, 4]);
  const { S } = nd.linalg.svd(data.subtract(data.mean(0)), { fullMatrices: false });
  return S.square().cumsum().divide(S.square().sum());
}

export function logisticRegression(): Singles {
  const x = nd.random.defaultRng(7).standardNormal([50, 3], { dtype: 'float32' });
  const y = x.get(':', 0).greater(x.get(':', 1)).astype('float32');
  let w = nd.zeros(3, 'float32');
  for (let step = 0; step < 20; step++) {
    w = nd.expr`${w} - 0.5 * ${x}.T @ (1 / (1 + exp(-${x} @ ${w})) - ${y}) / len(${x})`.astype('float32');
  }
  return w;
}

export function lowPass(): Singles {
  const t = nd.arange(64, { dtype: 'float32' }).divide(64);
  const wave = (hertz: number) => nd.sin(t.multiply(2 * nd.pi * hertz));
  const spectrum = nd.fft.rfft(wave(3).add(wave(20)));
  spectrum.set(nd.fft.rfftfreq(64, 1 / 64).greater(10), 0);
  return nd.fft.irfft(spectrum);
}

export function equalisedHistogram(): Bytes {
  const image = nd.random.defaultRng(8).integers(60, 120, [8, 8], { dtype: 'uint8' });
  const [counts] = nd.histogram(image, 256, [0, 256]);
  const table = counts.cumsum().multiply(255).divide(image.size).round().astype('uint8');
  return table.get(image);
}

export function greyAndPooled(): [Singles, Bytes] {
  const image = nd.random.defaultRng(9).integers(0, 256, [4, 6, 3], { dtype: 'uint8' });
  const grey = nd.einsum('hwc,c->hw', image, nd.array([0.25, 0.5, 0.25], 'float32'));
  return [grey.reshape(2, 2, 3, 2).max({ axis: [1, 3] }), nd.where(grey.greater(128), image.get('...', 0), 0)];
}

export function filledGaps(): [Floats, Floats] {
  const a = nd.array([1, null, null, 7, null, 3], 'float64');
  const missing = nd.isnan(a);
  const known = missing.invert();
  if (missing.any().item()) a.set(missing, nd.interp(nd.flatnonzero(missing), nd.flatnonzero(known), a.get(known)));
  return [a, nd.ones(missing.sum())];
}

export function withoutOutliers(): [Floats, Floats] {
  const a = nd.random.defaultRng(10).lognormal({ size: 40 });
  const [low, high] = nd.percentile(a, [25, 75]).tolist();
  return [a.get(nd.abs(a.subtract(nd.median(a))).less(1.5 * (high - low))), a.clip(low, high)];
}

export function commonestWords(): [nd.Tensor<nd.TextDType>, Indices] {
  const [words, counts] = nd.unique('the cat and the dog and the bird'.split(' '), { returnCounts: true });
  const order = nd.argsort(counts.negative(), { stable: true }).get(':2');
  return [words.get(order), counts.get(order)];
}

export function daysBetweenVisits(): [Floats, nd.Tensor<'datetime64[D]'>, nd.Tensor<'bool'>] {
  const visits = nd.array(['2024-01-30', '2024-03-01', '2024-03-04'], 'datetime64[D]');
  const gaps = nd.diff(visits);
  return [gaps.divide(nd.timedelta64(1, 'D')), visits.get(-1).add(gaps.max()), visits.greater('2024-02-15')];
}

export function stationaryDistribution(): [Floats, Floats] {
  const chain = nd.array([
    [0.9, 0.1, 0],
    [0.2, 0.7, 0.1],
    [0, 0.5, 0.5],
  ]);
  const [values, vectors] = nd.linalg.eig(chain.T);
  const steady = vectors.get(':', values.real.argmax()).real;
  return [steady.divide(steady.sum()), nd.linalg.matrixPower(chain, 50).get(0)];
}

export function arcLength(): Floats {
  const angle = nd.linspace(0, nd.pi, 50);
  const [dx, dy] = [nd.cos(angle), nd.sin(angle)].map((f) => nd.gradient(f, angle, { axis: 0 }));
  return nd.trapezoid(nd.hypot(dx, dy), angle);
}

export function grayCodes(): Bytes {
  const n = nd.arange(8, { dtype: 'uint8' });
  return nd.unpackbits(n.bitwiseXor(n.rightShift(1)).get(':', null), { axis: 1 }).get(':', '-3:');
}

export function largestDrawdown(): [Floats, Indices] {
  const prices = nd.cumprod(nd.random.defaultRng(11).normal(0, 0.02, 60).add(1)).multiply(100);
  const drawdown = nd.subtract(1, prices.divide(nd.maximum.accumulate(prices)));
  return [drawdown.max(), drawdown.argmax()];
}

export function causalAttention(): Singles {
  const [q, k, v] = nd.random.defaultRng(12).random([3, 5, 4], { dtype: 'float32' });
  const scores = nd.where(nd.tri(5, { dtype: 'bool' }), q.matmul(k.T).divide(2), -Infinity);
  return nd.softmax(scores, -1).matmul(v);
}
