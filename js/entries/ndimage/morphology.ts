import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { integerOf } from '../shared/checks';
import { type Arguments, define } from '../shared/define';
import { extended, type Margins } from '../shared/neighbourhoods';
import { realOf } from '../shared/tensors';
import { axesOf, deliver, turned, type Window, windowOf } from './arguments';
import { structureOf } from './structures';
import type { AxesOptions, PerAxis } from './types';

type Step = 'erode' | 'dilate';

/** Whether all, or any, of the neighbours of each element are true. */
function combined(a: nd.Tensor, step: Step, places: number[][], margins: Margins[], border: boolean): nd.Tensor {
  const padded = extended(a, margins, { mode: 'constant', cval: border });
  const result = nd.full(a.shape, step === 'erode');
  for (const place of places) {
    const neighbours = padded.get(...place.map((start, axis) => `${start}:${start + a.shape[axis]}`), '...');
    (step === 'erode' ? nd.logicalAnd : nd.logicalOr)(result, neighbours, { out: result });
  }
  return result;
}

function repeated(input: nd.Tensor, step: Step, window: Window, args: Arguments): nd.Tensor {
  const iterations = integerOf('iterations', args.iterations);
  const border = realOf('borderValue', args.borderValue).any().item();
  const mask = args.mask === null ? null : realOf('mask', args.mask).astype('bool');
  if (mask !== null && String(mask.shape) !== String(input.shape)) {
    fail(nd.ValueError, `mask must have the shape of the input, got [${mask.shape.join(', ')}]`);
  }
  const { shape, margins } = step === 'erode' ? window : turned(window);
  if (iterations < 1 && !shape.item(...margins.map(([before]) => before))) {
    fail(nd.ValueError, 'without a number of iterations the structure must hold its centre, or it might never settle');
  }
  const places = nd.argwhere(shape).tolist() as number[][];
  let current = input.copy();
  for (let done = 0; iterations < 1 || done < iterations; done++) {
    const last = current;
    current = nd.scope(() => {
      const next = combined(last, step, places, margins, border);
      return mask === null ? next : nd.where(mask, next, last);
    });
    const isSettled = iterations !== 1 && nd.arrayEqual(current, last);
    last.dispose();
    if (isSettled) break;
  }
  return current;
}

function inSteps(args: Arguments, ...steps: Step[]): nd.Tensor {
  const input = realOf('input', args.input).astype('bool');
  const structure = structureOf(args.structure, axesOf(args.axes, input.ndim).length);
  const window = windowOf('structure', structure, input.ndim, args);
  if (args.output !== null && !(args.output instanceof nd.Tensor)) fail(TypeError, 'output must be a tensor');
  return deliver(
    steps.reduce((a: nd.Tensor, step) => repeated(a, step, window, args), input),
    args,
  );
}

interface MorphologyOptions extends AxesOptions {
  /** Which neighbours count. By default, those that share a face with the element. */
  structure?: nd.TensorLike | null;
  /** How often to repeat it. Below 1, until nothing changes. */
  iterations?: number;
  /** Only the elements at which this is true may change. */
  mask?: nd.TensorLike | null;
  /** The tensor to write the result to, and to return. */
  output?: nd.Tensor<'bool'> | null;
  /** The value beyond the edges. By default, false. */
  borderValue?: number | boolean;
  origin?: PerAxis<number>;
  /** It has no effect on the result. */
  bruteForce?: boolean;
}

type Morphology = (
  input: nd.TensorLike,
  ...rest: nd.Params<[structure: nd.TensorLike | null, iterations: number], MorphologyOptions>
) => nd.Tensor<'bool'>;

const FIRST = 'input, structure=null, iterations=1';
const OF_ONE_STEP = `(${FIRST}, mask=null, output=null, borderValue=0, origin=0, bruteForce=false, axes=null)`;
const OF_TWO_STEPS = `(${FIRST}, output=null, origin=0, mask=null, borderValue=0, bruteForce=false, axes=null)`;

/**
 * Shrinks the regions that are true: an element stays true only if all its neighbours are.
 * @example ndimage.binaryErosion([1, 1, 1, 0]) // [false, true, false, false]
 */
export const binaryErosion = define<Morphology>(`binaryErosion${OF_ONE_STEP}`, (args) => inSteps(args, 'erode'));

/**
 * Grows the regions that are true.
 * @example ndimage.binaryDilation([0, 1, 0, 0]) // [true, true, true, false]
 */
export const binaryDilation = define<Morphology>(`binaryDilation${OF_ONE_STEP}`, (args) => inSteps(args, 'dilate'));

/**
 * Erodes and then dilates, which removes specks.
 * @example ndimage.binaryOpening([1, 0, 1, 1, 1]) // [false, false, true, true, true]
 */
export const binaryOpening = define<Morphology>(`binaryOpening${OF_TWO_STEPS}`, (args) =>
  inSteps(args, 'erode', 'dilate'),
);

/**
 * Dilates and then erodes, which fills small holes.
 * @example ndimage.binaryClosing([0, 1, 0, 1, 0]) // [false, true, true, true, false]
 */
export const binaryClosing = define<Morphology>(`binaryClosing${OF_TWO_STEPS}`, (args) =>
  inSteps(args, 'dilate', 'erode'),
);
