// Computes the viewer's sample files. Shipping them instead would take up most of the package.
import * as nd from 'ndwasm';
import { pathOfSample, type SampleName } from '../inspect/sample-files';

const axis = (extent: number, length: number, trailing = 0): nd.Tensor =>
  nd.linspace(-extent, extent, length).reshape([length, ...Array<number>(trailing).fill(1)]);

/** Three sources of ripples, at 24 moments of one period. */
function waves(): nd.Tensor {
  const [y, x] = [axis(1, 240, 1), axis(1.6, 384)];
  const phase = nd
    .arange(24)
    .multiply(Math.PI / 12)
    .reshape([24, 1, 1]);
  const ripples = [
    [-0.7, 0.3],
    [0.1, -0.4],
    [0.8, 0.35],
  ].map(([left, top]) => {
    const distance = nd.hypot(x.subtract(left), y.subtract(top));
    return nd.sin(distance.multiply(26).subtract(phase)).divide(distance.multiply(3).add(1).sqrt());
  });
  return ripples.reduce((sum, ripple) => sum.add(ripple)).astype('float32');
}

function chirp(length = 1e6): nd.Tensor {
  const time = nd.linspace(0, 1, length);
  const envelope = nd.exp(time.subtract(0.55).square().multiply(-9));
  return nd
    .sin(time.power(4).multiply(1500).add(time.multiply(40)))
    .multiply(envelope)
    .astype('float32');
}

/** A Julia set, coloured by how slowly each point escapes. */
function julia(): nd.Tensor {
  let z: nd.Tensor = axis(1.5, 480).add(axis(1, 320, 1).multiply({ re: 0, im: 1 }));
  let glow: nd.Tensor = nd.zeros(z.shape);
  for (let step = 0; step < 60; step++) {
    [z, glow] = nd.scope(() => {
      const size = nd.abs(z);
      const next = nd.where(size.less(50), z.square().add({ re: -0.8, im: 0.156 }), z);
      return [next, glow.add(size.negative().exp())];
    });
  }
  const hue = nd.expandDims(glow.sqrt(), -1).multiply(1.3).add([-0.9, -0.3, 0.5]);
  return nd.cos(hue).multiply(-127).add(128).astype('uint8');
}

/** The wave function of hydrogen for n = 4, l = 2 and m = 1, without its constant factor. */
function orbital(): nd.Tensor {
  const [y, z, x] = [nd.linspace(0, 24, 49).reshape([-1, 1, 1]), axis(32, 128, 1), axis(32, 128)];
  const radius = nd.hypot(nd.hypot(x, y), z);
  const radial = nd.subtract(12, radius).multiply(radius.divide(-4).exp());
  return radial
    .multiply(z)
    .multiply(x.add(y.multiply({ re: 0, im: 1 })))
    .astype('complex64');
}

async function archive(): Promise<Uint8Array> {
  const members = {
    weights: waves().get(0, '::4', '::4').astype('bfloat16'),
    signal: chirp(4000),
    mask: nd.hypot(axis(1, 32, 1), axis(1, 32)).less(0.8),
    labels: nd.array(['north', 'east', 'south', 'west']),
    step: nd.array(12000n),
  };
  const chunks: Uint8Array[] = [];
  await nd.savez(new WritableStream({ write: (chunk: Uint8Array) => void chunks.push(chunk.slice()) }), members);
  return Buffer.concat(chunks);
}

const npy = (make: () => nd.Tensor) => async (): Promise<Uint8Array> => nd.scope(() => nd.serializeNpy(make()));
const MAKERS = { waves: npy(waves), chirp: npy(chirp), julia: npy(julia), orbital: npy(orbital), archive };

/** The function that makes each file, keyed by its path relative to the page. */
export const sampleMakers = new Map(
  Object.entries(MAKERS satisfies Record<SampleName, unknown>).map(([name, make]) => [
    pathOfSample(name as SampleName),
    make,
  ]),
);
