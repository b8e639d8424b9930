// A plane as a heatmap, or as an image if the slice has a third axis of channels.
import { ticks } from 'd3-array';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { kindOf } from '../../js/inspect/dtypes';
import { formatNumber } from '../../js/inspect/text';
import { PALETTES } from '../palettes';
import type { PaletteName, Picture, Selection, Slice, Span } from '../protocol';
import { Chart, gutterFor, MARGIN, placeIn } from './chart';
import { Alert, useWidth } from './controls';
import { engine, useAnswer } from './engine';
import { covering, useNavigation } from './navigation';
import { marksOf } from './value-scale';

const TALLEST = 440;
const SHORTEST_SIDE = 140;
const COLOUR_BAR_WIDTH = 72;

/** Elements are square, unless that would leave a sliver. */
function fit(rows: number, columns: number, room: number): { width: number; height: number } {
  const side = Math.min(room / columns, TALLEST / rows);
  const [width, height] = [Math.round(side * columns), Math.round(side * rows)];
  const isSliver = Math.max(rows / columns, columns / rows) > 5;
  if (!isSliver) return { width, height };
  return { width: room, height: rows > columns ? TALLEST : Math.max(height, SHORTEST_SIDE) };
}

interface ColourBarProps {
  scale: Span;
  palette: PaletteName;
  height: number;
  caption: string;
}

function ColourBar({ scale, palette, height, caption }: ColourBarProps) {
  const [low, high] = scale;
  const stops = ticks(0, 1, 20).map(PALETTES[palette]);
  return (
    <div
      class="colour-bar"
      role="img"
      aria-label={`Colours from ${formatNumber(low)} to ${formatNumber(high)}`}
      style={{
        height: `${height}px`,
        marginTop: `${MARGIN.top}px`,
        background: `linear-gradient(to top, ${stops.join()})`,
      }}
    >
      {marksOf(scale, Math.max(2, height / 70)).map(({ share, label }) => (
        <span style={{ bottom: `${100 * share}%` }}>{label}</span>
      ))}
      <b>{caption}</b>
    </div>
  );
}

/** Draws a picture over the elements that it covers, so that the old one pans and zooms until the next arrives. */
function Pixels({ picture: { pixels, rows, columns }, spans }: { picture: Picture; spans: Span[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(pixels, 0, 0), [pixels]);
  const [[left, width], [top, height]] = [placeIn(spans[0], columns), placeIn(spans[1], rows)];
  return <canvas ref={canvas} width={pixels.width} height={pixels.height} style={{ left, top, width, height }} />;
}

export function Heatmap({ slice, selection, palette }: { slice: Slice; selection: Selection; palette: PaletteName }) {
  const [rows, columns] = slice.axes.map((axis) => selection.shape[axis]);
  const isImage = slice.axes.length === 3;
  const [holder, room] = useWidth();
  const gutter = gutterFor(String(rows - 1).length);
  const size = fit(rows, columns, Math.max(1, room - gutter - MARGIN.right - (isImage ? 0 : COLOUR_BAR_WIDTH)));
  const navigation = useNavigation([columns, rows]);
  const { spans } = navigation;
  const pixels = Math.ceil(1.5 * Math.max(size.width, size.height) * devicePixelRatio);
  const sight = { columns: covering(spans[0], columns), rows: covering(spans[1], rows), pixels, palette };
  const { value: picture, error } = useAnswer(() => (room ? engine.picture(slice, sight) : undefined), [slice, sight]);
  const caption = kindOf(selection.dtype) === 'complex' ? '|z|' : '';
  const legend = !isImage && picture?.scale && (
    <ColourBar scale={picture.scale} height={size.height} {...{ palette, caption }} />
  );
  return (
    <div ref={holder}>
      <Alert error={error} />
      <Chart label={isImage ? 'Image' : 'Heatmap'} {...{ slice, navigation, gutter, legend }} {...size}>
        {picture && <Pixels picture={picture} spans={spans} />}
      </Chart>
    </div>
  );
}
