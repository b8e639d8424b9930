import { extent } from 'd3-array';
import type { Line, Slice, Span } from '../protocol';
import { Chart, type Curves, gutterFor, MARGIN } from './chart';
import { Alert, useWidth } from './controls';
import { engine, useAnswer } from './engine';
import { covering, useNavigation } from './navigation';
import { marksOf, shareOf } from './value-scale';

const HEIGHT = 320;

function curvesOf({ x, series }: Line): Curves {
  const [low = 0, high = 0] = extent(series.flat().filter((value) => value !== null));
  const scale: Span = [low, high];
  const heights = series.map((values) => values.map((value) => (value === null ? null : shareOf(value, scale))));
  return { x, series: heights, marks: marksOf(scale, 7) };
}

export function LinePlot({ slice, length, isComplex }: { slice: Slice; length: number; isComplex: boolean }) {
  const [holder, room] = useWidth();
  const navigation = useNavigation([length]);
  const [from, to] = navigation.spans[0];
  // One more point on each side carries the line to the edges.
  const span = covering([Math.max(0, from - 1), to + 1], length);
  const pixels = Math.ceil(room * devicePixelRatio);
  const ask = async () => (room ? curvesOf(await engine.line(slice, span, pixels)) : undefined);
  const { value: curves, error } = useAnswer(ask, [slice, span, pixels]);
  const gutter = gutterFor(Math.max(5, ...(curves?.marks ?? []).map(({ label }) => label.length)));
  const width = Math.max(1, room - gutter - MARGIN.right);
  return (
    <div ref={holder}>
      <Alert error={error} />
      <Chart label="Line plot" {...{ slice, navigation, width, gutter, curves }} height={HEIGHT}>
        {isComplex && (
          <p class="key">
            <span>real</span> <span>imaginary</span>
          </p>
        )}
      </Chart>
    </div>
  );
}
