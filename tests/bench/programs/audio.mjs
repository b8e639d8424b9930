import * as nd from '../../../dist/index.mjs';

export function spectrogram(n) {
  const rng = nd.random.defaultRng(14);
  const t = nd.arange(n).divide(16000);
  const phase = nd.multiply(2 * Math.PI, nd.add(200, nd.multiply(40, t))).multiply(t);
  const sound = nd.sin(phase).add(nd.multiply(0.1, rng.standardNormal(n)));
  const frames = nd.slidingWindowView(sound, 512).get('::128');
  const power = nd.abs(nd.fft.rfft(frames.multiply(nd.hanning(512)))).power(2);
  const centroid = nd.divide(power.multiply(nd.fft.rfftfreq(512, 1 / 16000)).sum({ axis: 1 }), power.sum({ axis: 1 }));
  return [nd.multiply(10, nd.log10(power.add(1e-6))), centroid];
}

export function synthesizer(count) {
  const rng = nd.random.defaultRng(15);
  const t = nd.arange(8000).divide(32000);
  const envelope = nd.interp(t, [0, 0.02, 0.1, 0.25], [0, 1, 0.6, 0]);
  const notes = [];
  for (const pitch of rng.integers(-12, 12, count).tolist()) {
    const frequency = 440 * 2 ** (Number(pitch) / 12);
    let wave = nd.zeros(8000);
    for (let harmonic = 1; harmonic < 5; harmonic++) {
      wave = wave.add(nd.sin(nd.multiply(2 * Math.PI * frequency * harmonic, t)).divide(harmonic));
    }
    notes.push(wave.multiply(envelope));
  }
  const smooth = nd.convolve(nd.concatenate(notes), nd.hamming(31).divide(16), { mode: 'same' });
  smooth.set('4000:', smooth.get('4000:').add(nd.multiply(0.4, smooth.get(':-4000'))));
  return nd.tanh(smooth).multiply(32767).astype('int16');
}
