import { field, fieldNames } from '../../core/fields';
import { native } from '../../core/native';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import { toBytes } from '../../core/to-typed-array';
import type { TensorLike } from '../../core/types';
import { imag, real } from '../../ops/elementwise';
import { stack } from '../../ops/shape';
import { ValueError } from '../../runtime/errors';
import { checkOptions, fail } from '../../runtime/failure';
import { hostGlobals } from '../../runtime/host';
import { holding } from '../save';
import { nameOf } from '../source';
import { writeTo } from '../target';
import { Task } from '../task';
import type { Target } from '../types';
import * as is from './options';
import type { SavetxtOptions } from './types';

const formatRows = native<(matrices: Tensor[], pattern: string, joinsSigns: boolean) => Tensor>('formatRows');

const CHECKS = {
  fmt: is.oneOrMore(is.STRING),
  ...{ delimiter: is.STRING, newline: is.STRING, header: is.STRING, footer: is.STRING, comments: is.STRING },
  encoding: is.oneOf('utf-8', 'utf8'),
};

const CHUNK_VALUES = 2 ** 16;

const isComplex = (a: Tensor): boolean => a.dtype.startsWith('complex');

function columnCount(a: Tensor): number {
  const isRecord = a.dtype === 'record';
  if (a.ndim === 1) return isRecord ? fieldNames(a).length : 1;
  if (a.ndim === 2 && !isRecord) return a.shape[1];
  return fail(ValueError, `expected ${isRecord ? 'records with 1 axis' : '1 or 2 axes'}, got ${a.ndim}`);
}

/** Python's % pattern for one row. */
function patternFor(a: Tensor, columns: number, options: SavetxtOptions): string {
  const [fmt, delimiter] = [options.fmt ?? '%.18e', options.delimiter ?? ' '];
  if (typeof fmt !== 'string') {
    return fmt.length === columns
      ? fmt.join(delimiter)
      : fail(ValueError, `fmt has ${fmt.length} formats for ${columns} columns`);
  }
  if (fmt.replaceAll('%%', '').split('%').length !== 2) return fmt;
  return new Array<string>(columns).fill(isComplex(a) ? ` (${fmt}+${fmt}j)` : fmt).join(delimiter);
}

/** Matrices whose columns, side by side, are the values that the pattern takes. */
function matricesOf(rows: Tensor): Tensor[] {
  const parts =
    rows.dtype === 'record'
      ? fieldNames(rows).map((name) => field(rows, name))
      : [isComplex(rows) ? stack([real(rows), imag(rows)], -1) : rows];
  if (parts.some((part) => part.dtype === 'record')) fail(TypeError, 'a field that is itself a record has no format');
  return parts.map((part) =>
    part.reshape([rows.shape[0], part.shape.slice(1).reduce((size, length) => size * length, 1)]),
  );
}

function textChunks(a: Tensor, options: SavetxtOptions, task: Task): AsyncIterable<Uint8Array> {
  const [newline, comments] = [options.newline ?? '\n', options.comments ?? '# '];
  const columns = columnCount(a);
  const pattern = patternFor(a, columns, options) + newline.replaceAll('%', '%%');
  const step = Math.ceil(CHUNK_VALUES / Math.max(columns, 1));
  const rowsFrom = (start: number): Uint8Array =>
    task.run(() =>
      scope(() => toBytes(formatRows(matricesOf(a.get(`${start}:${start + step}`)), pattern, isComplex(a)))),
    );
  const remark = (text?: string): Uint8Array[] =>
    text ? [new (hostGlobals().TextEncoder)().encode(comments + text.split('\n').join(`\n${comments}`) + newline)] : [];
  // A format that does not suit the tensor fails here, before the target is touched.
  const first = rowsFrom(0);
  return (async function* () {
    yield* [...remark(options.header), first];
    for (let start = step; start < a.shape[0]; start += step) yield rowsFrom(start);
    yield* remark(options.footer);
  })();
}

/**
 * Writes a vector, a matrix or a list of records as text, to the same targets as `save`.
 * @example await nd.savetxt('xy.csv', [[1, 2.5]], { fmt: '%g', delimiter: ',' }); await nd.loadtxt('xy.csv') // [1, 2.5]
 */
export async function savetxt(target: Target, X: TensorLike, options: SavetxtOptions = {}): Promise<void> {
  const task = new Task(`savetxt${nameOf(target)}`);
  task.run(() => {
    checkOptions(options, Object.keys(CHECKS));
    is.checkValues(options, CHECKS);
    if (/\.(gz|bz2|xz|lzma)$/.test(task.label))
      fail(ValueError, 'the text is not compressed, so its name must not say so');
  });
  return holding([['', X]], task, (tensors) =>
    writeTo(
      target,
      task.run(() => textChunks(tensors.get('')!, options, task)),
      task,
    ),
  );
}
