// The arguments that most functions of scipy.ndimage share.
import * as nd from 'ndwasm';
import { fail } from '../../internals';
import { axisOf, choiceOf, integerOf, numberOf } from '../shared/checks';
import type { Arguments } from '../shared/define';
import { type Boundary, type BoundaryMode, type Margins, marginsAround } from '../shared/neighbourhoods';
import { isComplex } from '../shared/tensors';
import type { Mode } from './types';

/** How each mode extends a grid of samples. */
const EXTENSIONS: Record<Mode, BoundaryMode> = {
  reflect: 'reflect',
  mirror: 'mirror',
  nearest: 'nearest',
  wrap: 'wrap',
  constant: 'constant',
  'grid-mirror': 'reflect',
  'grid-wrap': 'wrap',
  'grid-constant': 'constant',
};

export const modeOf = (value: unknown): Mode => choiceOf('mode', value, Object.keys(EXTENSIONS) as Mode[]);

export function boundaryOf(mode: unknown, cval: unknown): Boundary & { cval: number } {
  return { mode: EXTENSIONS[modeOf(mode)], cval: numberOf('cval', cval) };
}

function listOf(value: unknown): unknown[] | undefined {
  if (value instanceof nd.Tensor) return value.ndim > 0 ? [...value] : undefined;
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as unknown[]) : undefined;
}

/** A list of `count` values, from such a list or from one value for all. */
export function eachOf(name: string, value: unknown, count: number): unknown[] {
  const list = listOf(value) ?? new Array<unknown>(count).fill(value);
  if (list.length !== count)
    fail(nd.ValueError, `${name} must have ${count} values, one for each axis, got ${list.length}`);
  return list;
}

export function axesOf(value: unknown, ndim: number): number[] {
  if (value === null) return Array.from({ length: ndim }, (_, axis) => axis);
  const axes = (listOf(value) ?? [value]).map((axis) => axisOf(axis, ndim));
  if (new Set(axes).size < axes.length) fail(nd.ValueError, 'axes must not repeat an axis');
  return axes;
}

export function marginsOf(size: number, origin: unknown): Margins {
  const margins = marginsAround(size, integerOf('origin', origin));
  if (margins.some((width) => width < 0)) fail(nd.ValueError, `origin ${origin} lies outside a window of ${size}`);
  return margins;
}

/** Weights or a footprint with an axis for each axis of the input, and the margins with which they fit everywhere. */
export interface Window {
  shape: nd.Tensor;
  margins: Margins[];
}

/** The axes of `shape` stand for the chosen axes in rising order. */
export function windowOf(name: string, shape: nd.Tensor, ndim: number, args: Arguments): Window {
  const axes = axesOf(args.axes, ndim);
  if (shape.ndim !== axes.length || shape.size === 0) {
    fail(
      nd.ValueError,
      `${name} must have ${axes.length} axes and not be empty, got shape [${shape.shape.join(', ')}]`,
    );
  }
  const origins = eachOf('origin', args.origin, axes.length);
  const full = nd.expandDims(
    shape,
    axesOf(null, ndim).filter((axis) => !axes.includes(axis)),
  );
  return { shape: full, margins: full.shape.map((size, axis) => marginsOf(size, origins[axes.indexOf(axis)] ?? 0)) };
}

/** The same window, turned about the element that it computes. That makes a convolution of a correlation. */
export function turned({ shape, margins }: Window): Window {
  return { shape: nd.flip(shape), margins: margins.map(([before, after]) => [after, before]) };
}

/** The dtype that `output` asks for. A complex operand makes the default complex. */
export function outputDType(output: unknown, input: nd.Tensor, other = input): nd.DType {
  const needsComplex = isComplex(input) || isComplex(other);
  if (output === null) return needsComplex ? nd.promoteTypes(input.dtype, 'complex64') : input.dtype;
  const dtype: nd.DType = output instanceof nd.Tensor ? output.dtype : nd.resultType(output as nd.DType);
  if (!nd.isdtype(dtype, needsComplex ? 'complex floating' : ['bool', 'numeric'])) {
    fail(TypeError, `output must be ${needsComplex ? 'complex' : 'numeric'}, got ${dtype}`);
  }
  return dtype;
}

/** Writes the result to `output` if that is a tensor. It never gives the input itself. */
export function deliver(result: nd.Tensor, { input, output }: Arguments): nd.Tensor {
  if (!(output instanceof nd.Tensor)) {
    return input instanceof nd.Tensor && nd.mayShareMemory(result, input) ? result.copy() : result;
  }
  if (String(output.shape) !== String(result.shape)) {
    fail(nd.ValueError, `output must have shape [${result.shape.join(', ')}], got [${output.shape.join(', ')}]`);
  }
  output.set('...', result);
  return output;
}

/** Extends a real, linear function to complex input. */
export function byParts(a: nd.Tensor, linear: (part: nd.Tensor, isImaginary: boolean) => nd.Tensor): nd.Tensor {
  if (!isComplex(a)) return linear(a, false);
  const result = linear(nd.real(a), false).astype('complex128');
  nd.imag(result).set('...', linear(nd.imag(a), true));
  return result;
}
