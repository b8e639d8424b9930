// Columns that a function of the caller's reads.
import { outsideScopes } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import type { TensorLike } from '../../core/types';
import { asarray } from '../../ops/creation';
import { ValueError } from '../../runtime/errors';
import { callingBack, describe, fail } from '../../runtime/failure';
import { excerpt, reasonOf } from '../task';
import { type Cells, LOADTXT } from './cells';
import type { CellValue, Converter } from './types';

/** The rows whose texts are fetched at once. Each takes the room of the longest among them. */
const BATCH_ROWS = 256;

/**
 * What `convert` makes of a column, as a matrix in the dtype that its values suggest. If it throws, `rescue` may give a
 * value for the cell instead.
 */
export function convertColumn(
  cells: Cells,
  column: number,
  convert: Converter,
  rescue?: (error: unknown, text: string) => CellValue | undefined,
): Tensor {
  const values: CellValue[] = [];
  const valueOf = (text: string): CellValue => {
    let problem: string;
    try {
      const value = outsideScopes(() => callingBack(() => convert(text)));
      if (value != null) return value;
      problem = `it returned ${describe(value)}`;
    } catch (error) {
      const substitute = rescue?.(error, text);
      if (substitute !== undefined) return substitute;
      problem = reasonOf(error);
    }
    const row = values.length;
    const place = `line ${cells.line(row)}, column ${(column < 0 ? cells.count(row) : 0) + column + 1}`;
    return fail(ValueError, `${place}: the converter cannot read ${excerpt(text)}: ${problem}`);
  };
  for (let start = 0; start < cells.length; start += BATCH_ROWS) {
    const texts = cells.slice(start, start + BATCH_ROWS).read([column], 'U0', { reader: LOADTXT });
    for (const [text] of texts.tolist() as string[][]) values.push(valueOf(text));
    texts.dispose();
  }
  return asarray(values as TensorLike).reshape([cells.length, 1]);
}
