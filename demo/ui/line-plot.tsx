import { extent } from 'd3-array';
import { kindOf } from '../../js/inspect/dtypes';
import type { Layout } from '../layout';
import type { Line, Span } from '../protocol';
import { type Curves, gutterFor, MARGIN } from './axes';
import { Chart } from './chart';
import { Alert, useWidth } from './controls';
import { engine, useAnswer } from './engine';
import { useNavigation } from './navigation';
import { covering } from './sight';
import { marksOf, shareOf } from './value-scale';

const HEIGHT = 320;

function curvesOf({ x, series }: Line): Curves {
  const [low = 0, high = 0] = extent(series.flat().filter((value) => value !== null));
  const scale: Span = [low, high];
  const heights = series.map((values) => values.map((value) => (value === null ? null : shareOf(value, scale))));
  return { x, series: heights, marks: marksOf(scale, 7) };
}

export function LinePlot({ layout }: { layout: Layout }) {
  const { slice, selection } = layout;
  const [holder, room] = useWidth();
  const navigation = useNavigation(layout, [Math.max(1, room)]);
  const [from, to] = navigation.spans[0];
  // One more point on each side carries the line to the edges.
  const span = covering([Math.max(0, from - 1), to + 1], selection.shape[layout.axes[0]]);
  const pixels = Math.ceil(room * devicePixelRatio);
  const ask = async () => (room ? curvesOf(await engine.line(slice, span, pixels)) : undefined);
  const { value: curves, error, isCurrent } = useAnswer(ask, [slice, span, pixels]);
  const gutter = gutterFor(Math.max(5, ...(curves?.marks ?? []).map(({ label }) => label.length)));
  const width = Math.max(1, room - gutter - MARGIN.right);
  return (
    <div ref={holder}>
      <Alert error={error} />
      <Chart label="Line plot" {...{ layout, navigation, width, gutter, curves, isCurrent }} height={HEIGHT}>
        {kindOf(selection.dtype) === 'complex' && (
          <p class="key">
            <span>real</span> <span>imaginary</span>
          </p>
        )}
      </Chart>
    </div>
  );
}
