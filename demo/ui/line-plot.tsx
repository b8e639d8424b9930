import type { Slice } from '../protocol';
import { Chart, MARGIN } from './chart';
import { Alert, useWidth } from './controls';
import { engine, useAnswer } from './engine';
import { covering, useNavigation } from './navigation';

const HEIGHT = 320;
const GUTTER = 64;

export function LinePlot({ slice, length, isComplex }: { slice: Slice; length: number; isComplex: boolean }) {
  const [holder, room] = useWidth();
  const width = Math.max(1, room - GUTTER - MARGIN.right);
  const navigation = useNavigation([length]);
  const [from, to] = navigation.spans[0];
  // One more point on each side carries the line to the edges.
  const span = covering([Math.max(0, from - 1), to + 1], length);
  const pixels = Math.ceil(width * devicePixelRatio);
  const { value: line, error } = useAnswer(
    () => (room ? engine.line(slice, span, pixels) : undefined),
    [slice, span, pixels],
  );
  return (
    <div ref={holder}>
      <Alert error={error} />
      <Chart label="Line plot" {...{ slice, navigation, width, line }} height={HEIGHT} gutter={GUTTER}>
        {isComplex && (
          <p class="key">
            <span>real</span> <span>imaginary</span>
          </p>
        )}
      </Chart>
    </div>
  );
}
