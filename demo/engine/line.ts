// Reduces the part of a line that is in sight to about as many points as the screen has.
import * as nd from 'ndwasm';
import { kindOf } from '../../js/inspect/dtypes';
import type { Line, Slice, Span } from '../protocol';
import { tensorOf } from './session';
import { numbersOf, tileExtremes } from './values';

export function line(slice: Slice, [first, end]: Span, pixels: number): Line {
  const values = tensorOf(slice).get(`${first}:${end}`);
  const parts = kindOf(values.dtype) === 'complex' ? [nd.real(values), nd.imag(values)] : [values];
  const step = Math.ceil(values.size / pixels);
  const isDense = step > 2;
  const envelope = (part: nd.Tensor): nd.Tensor => nd.stack(tileExtremes(part, [step]), { axis: 1 }).ravel();
  const series = parts.map((part) => numbersOf(isDense ? envelope(part) : part));
  return {
    x: series[0].map((_, i) => Math.min(first + (isDense ? (i * step) / 2 : i), end - 1)),
    series: series.map((points) => points.map((value) => (Number.isFinite(value) ? value : null))),
  };
}
