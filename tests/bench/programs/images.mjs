import * as nd from '../../../dist/index.mjs';

export function mandelbrot(n) {
  const imaginary = nd.multiply({ re: 0, im: 1 }, nd.linspace(-1.2, 1.2, n).get(':', null));
  const c = nd.linspace(-2, 0.6, n).get(null, ':').add(imaginary);
  const z = nd.zerosLike(c);
  const counts = nd.zeros([n, n], 'int32');
  for (let step = 0; step < 40; step++) {
    const inside = nd.abs(z).lessEqual(2);
    z.set(inside, z.get(inside).power(2).add(c.get(inside)));
    counts.set(inside, step);
  }
  return counts;
}

export function edgeDetection(n) {
  const rng = nd.random.defaultRng(12);
  const photo = rng.integers(0, 256, [n, n, 3], { dtype: 'uint8' });
  const grey = photo.astype('float32').matmul(nd.array([0.299, 0.587, 0.114], 'float32'));
  const padded = nd.pad(grey, 2, { mode: 'reflect' });
  const taps = [1, 4, 6, 4, 1];
  const blurred = nd.zeros([n, n], 'float32');
  for (let i = 0; i < 5; i++) {
    for (let j = 0; j < 5; j++) {
      blurred.add(nd.multiply((taps[i] * taps[j]) / 256, padded.get(`${i}:${i + n}`, `${j}:${j + n}`)), {
        out: blurred,
      });
    }
  }
  const across = blurred.get('1:-1', '2:').subtract(blurred.get('1:-1', ':-2'));
  const down = blurred.get('2:', '1:-1').subtract(blurred.get(':-2', '1:-1'));
  return [nd.sqrt(across.power(2).add(down.power(2))), nd.abs(nd.arctan2(down, across)).mean()];
}

export function toneMapping(n) {
  const rng = nd.random.defaultRng(13);
  const photo = rng.integers(30, 200, [n, n, 3], { dtype: 'uint8' });
  const channels = [];
  for (let c = 0; c < 3; c++) {
    const channel = photo.get(':', ':', c);
    const totals = nd.cumsum(nd.bincount(channel.ravel(), { minlength: 256 }));
    const levels = totals.divide(totals.get(-1)).multiply(255).astype('uint8');
    channels.push(levels.get(channel));
  }
  const linear = nd.stack(channels, { axis: -1 }).divide(255).power(2.2);
  const halved = linear.reshape([n / 2, 2, n / 2, 2, 3]).mean({ axis: [1, 3] });
  return nd
    .clip(
      nd
        .power(halved, 1 / 2.2)
        .multiply(280)
        .add(0.3),
      0,
      255,
    )
    .astype('uint8');
}
