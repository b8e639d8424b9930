// Linear filters as cpp/ops/signal/filtering.h takes them: a tensor of [sections, 2, order + 1], in double precision.
import * as nd from 'ndwasm';
import { fail, native } from '../../internals';
import { correlateWindows, extended } from '../shared/neighbourhoods';
import { inDouble, numericOf, perAxis, sliceAlong, vectorOf } from '../shared/tensors';

/** The state has the other axes of the signal, and then [sections, order]. */
type Filtered = [output: nd.Tensor, state: nd.Tensor];

const recursiveFilter =
  native<(sections: nd.Tensor, x: nd.Tensor, axis: number, state: nd.Tensor, backwards: boolean) => Filtered>(
    'recursiveFilter',
  );

export interface Cascade {
  sections: nd.Tensor;
  /** The tensors that the user gave, which have a say in the dtype of a result. */
  given: nd.Tensor[];
  isRecursive: boolean;
}

export function cascadeOfPolynomials(numerator: unknown, denominator: unknown): Cascade {
  const [b, a] = [vectorOf('b', numericOf('b', numerator)), vectorOf('a', numericOf('a', denominator))];
  const leading = inDouble(a.get(':1'));
  if (!leading.any().item()) fail(nd.ValueError, 'the first coefficient of a must not be 0');
  const rows = [b, a].map((row) => nd.pad(inDouble(row), [0, Math.max(b.size, a.size) - row.size]));
  return { sections: nd.stack(rows).divide(leading).get(null), given: [b, a], isRecursive: a.size > 1 };
}

export function cascadeOfSections(value: unknown): Cascade {
  const sos = nd.atleast2d(numericOf('sos', value));
  if (sos.ndim > 2 || sos.shape[1] !== 6 || sos.size === 0) {
    fail(nd.ValueError, `sos must have one or more rows of 6 coefficients, got shape [${sos.shape.join(', ')}]`);
  }
  if (!sos.get(':', 3).equal(1).all().item()) fail(nd.ValueError, 'column 3 of sos must be all ones');
  return { sections: inDouble(sos).reshape([-1, 2, 3]), given: [sos], isRecursive: true };
}

export const orderOf = ({ sections }: Cascade): number => sections.shape[2] - 1;

/** A filter without feedback is a convolution, which vectorises along the signal. Its state is the convolution's tail. */
function convolved(taps: nd.Tensor, x: nd.Tensor, axis: number, state: nd.Tensor): Filtered {
  const order = taps.size - 1;
  const dtype = nd.resultType(taps, state, x);
  const padded = extended(nd.asarray(x, dtype), perAxis(x, axis, [order, order], [0, 0]), { mode: 'constant' });
  const full = correlateWindows(padded, nd.flip(taps).reshape(perAxis(x, axis, taps.size, 1)), false);
  // Laid out like a state, so that its start and its tail can be seen as one.
  const lines = nd.expandDims(nd.moveaxis(full, axis, -1), -2);
  const start = lines.get('...', `:${order}`);
  nd.add(start, state, { out: start });
  return [sliceAlong(full, axis, 0, x.shape[axis]), lines.get('...', `${x.shape[axis]}:`).copy()];
}

export function runCascade(
  cascade: Cascade,
  x: nd.Tensor,
  axis: number,
  state: nd.Tensor,
  backwards = false,
): Filtered {
  if (cascade.isRecursive) return recursiveFilter(cascade.sections, x, axis, state, backwards);
  const inOrder = (a: nd.Tensor) => (backwards ? nd.flip(a, axis) : a);
  const [output, lastState] = convolved(cascade.sections.get(0, 0), inOrder(x), axis, state);
  return [nd.ascontiguousarray(inOrder(output)), lastState];
}

/** The state, of [sections, order], after an input that has been 1 for ever. */
export function steadyState({ sections }: Cascade): nd.Tensor {
  const [b, a] = nd.unstack(sections, { axis: 1 });
  const [sumOfB, sumOfA] = [b, a].map((coefficients) => coefficients.sum({ axis: 1, keepdims: true }));
  if (!sumOfA.all().item())
    fail(nd.ValueError, 'the filter is unstable: it has a pole at z = 1, and so no steady state');
  const gains = sumOfB.divide(sumOfA);
  const inputs = nd.cumulativeProd(gains, { axis: 0, includeInitial: true }).get(':-1');
  // Item k of a section's state collects the terms of every delay above k.
  const terms = b.subtract(a.multiply(gains)).get(':', ':0:-1');
  return nd.flip(terms.cumsum({ axis: 1 }), 1).multiply(inputs);
}
