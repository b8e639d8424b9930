// A plane as a heatmap, or as an image if the slice has a third axis of channels.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { plural } from '../../js/inspect/text';
import type { Layout } from '../layout';
import { digitsOn, trackOf } from '../positions';
import type { Picture, Span } from '../protocol';
import { gutterFor, MARGIN } from './axes';
import { Chart, placeIn } from './chart';
import { COLOUR_BAR_WIDTH, ColourBar, ColourControls } from './colours';
import { Alert, useWidth } from './controls';
import { engine, useAnswer } from './engine';
import { useNavigation } from './navigation';
import { covering } from './sight';

const TALLEST = 440;
const SHORTEST_SIDE = 140;
/** An image may have more pixels than the screen. A heatmap may not, since the browser would drop some of them. */
const IMAGE_OVERSAMPLING = 1.5;

/** Elements are square, unless that would leave a sliver. */
function fit(rows: number, columns: number, room: number): { width: number; height: number } {
  const side = Math.min(room / columns, TALLEST / rows);
  const [width, height] = [columns, rows].map((length) => Math.max(1, Math.round(side * length)));
  const isSliver = Math.max(rows / columns, columns / rows) > 5;
  if (!isSliver) return { width, height };
  return { width: room, height: rows > columns ? TALLEST : Math.max(height, SHORTEST_SIDE) };
}

/** Draws a picture over the elements that it covers, so that the old one pans and zooms until the next arrives. */
function Pixels({ picture: { pixels, rows, columns }, spans }: { picture: Picture; spans: Span[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(pixels, 0, 0), [pixels]);
  const [[left, width], [top, height]] = [placeIn(spans[0], columns), placeIn(spans[1], rows)];
  return <canvas ref={canvas} width={pixels.width} height={pixels.height} style={{ left, top, width, height }} />;
}

export function Heatmap({ layout }: { layout: Layout }) {
  const { selection, slice, axes, colouring } = layout;
  const [rows, columns] = axes.map((axis) => selection.shape[axis]);
  const isImage = layout.mode === 'image';
  const [holder, room] = useWidth();
  const gutter = gutterFor(digitsOn(trackOf(selection.tracks, axes[0])));
  const size = fit(rows, columns, Math.max(1, room - gutter - MARGIN.right - (isImage ? 0 : COLOUR_BAR_WIDTH)));
  const navigation = useNavigation(layout, [size.width, size.height]);
  const { spans } = navigation;
  const inSight = [covering(spans[1], rows), covering(spans[0], columns)];
  const density = devicePixelRatio * (isImage ? IMAGE_OVERSAMPLING : 1);
  const pixels = [size.height, size.width].map((length) => Math.max(1, Math.floor(length * density)));
  const ask = () => (room ? engine.picture(slice, inSight, pixels, colouring) : undefined);
  const { value: picture, error, isCurrent } = useAnswer(ask, [slice, inSight, pixels, colouring]);
  const range = picture?.range;
  const legend = !isImage && range && <ColourBar height={size.height} {...{ layout, range }} />;
  return (
    <div ref={holder}>
      <Alert error={error} />
      <Chart label={isImage ? 'Image' : 'Heatmap'} {...{ layout, navigation, gutter, legend, isCurrent }} {...size}>
        {picture && <Pixels picture={picture} spans={spans} />}
      </Chart>
      <ColourControls {...{ layout, range }} />
      {picture && picture.tileSize > 1 && (
        <p class="note tiles">
          Each spot shows the {isImage ? 'first' : 'most extreme'} of{' '}
          {plural(picture.tileSize, isImage ? 'pixel' : 'value')}. Zoom in to see them all.
        </p>
      )}
    </div>
  );
}
