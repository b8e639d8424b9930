// Writing safetensors files, byte for byte as Python does.
import type { Tensor } from '../../core/tensor';
import { ValueError } from '../../runtime/errors';
import { checkOptions, fail } from '../../runtime/failure';
import { hostGlobals } from '../../runtime/host';
import { Batcher } from '../batcher';
import { entriesOf, holding } from '../save';
import { npyChunks } from '../serialize';
import { nameOf } from '../source';
import { writeTo } from '../target';
import { excerpt, Task } from '../task';
import type { Members, SaveSafetensorsOptions, Target } from '../types';
import { DTYPES, isMetadata, LENGTH_BYTES, LONGEST_HEADER, METADATA } from './header';

const ALIGNMENT = 8;

interface Row {
  name: string;
  tensor: Tensor;
  /** The place of the dtype in DTYPES. */
  rank: number;
}

function checkText(text: string): void {
  if (/\p{Cs}/u.test(text)) fail(ValueError, `${excerpt(text)} has half a surrogate pair, which UTF-8 cannot hold`);
}

function checkName(name: string): void {
  checkText(name);
  if (name === METADATA) fail(ValueError, `a tensor cannot be called ${METADATA}: pass the option metadata`);
}

function rowsOf(tensors: Map<string, Tensor>): Row[] {
  const dtypes = [...DTYPES.values()];
  const rows = [...tensors].map(([name, tensor]) => {
    const rank = dtypes.indexOf(tensor.dtype);
    if (rank < 0) fail(TypeError, `tensor ${excerpt(name)} is ${tensor.dtype}, which safetensors lacks: use savez`);
    return { name, tensor, rank };
  });
  return rows.sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1));
}

function headerOf(rows: Row[], metadata: SaveSafetensorsOptions['metadata']): Uint8Array {
  const codes = [...DTYPES.keys()];
  let end = 0;
  const entries: [string, object][] = rows.map(({ name, tensor: { shape, nbytes }, rank }) => [
    name,
    { dtype: codes[rank], shape, data_offsets: [end, (end += nbytes)] },
  ]);
  if (metadata) entries.unshift([METADATA, metadata]);
  // An object would move the names that are numbers to the front.
  const json = `{${entries.map((entry) => entry.map((part) => JSON.stringify(part)).join(':'))}}`;
  const text = new (hostGlobals().TextEncoder)().encode(json);
  const length = Math.ceil(text.length / ALIGNMENT) * ALIGNMENT;
  if (length > LONGEST_HEADER) fail(ValueError, 'the header would be larger than the limit of 100 MB');
  const header = new Uint8Array(LENGTH_BYTES + length).fill(0x20);
  new DataView(header.buffer).setBigUint64(0, BigInt(length), true);
  header.set(text, LENGTH_BYTES);
  return header;
}

async function* chunksOf(header: Uint8Array, rows: Row[], task: Task): AsyncGenerator<Uint8Array> {
  const file = new Batcher();
  yield* file.add(header);
  for (const { tensor } of rows) {
    for await (const bytes of npyChunks(tensor, task, { skipsHeader: true })) yield* file.add(bytes);
  }
  yield* file.flush();
}

/**
 * Writes a safetensors file, to the same targets as `save`.
 * @example
 * await nd.saveSafetensors('model.safetensors', { w: [1, 2] }, { metadata: { format: 'pt' } });
 * (await nd.openSafetensors('model.safetensors')).metadata.format // 'pt'
 */
export async function saveSafetensors(
  target: Target,
  tensors: Members,
  options: SaveSafetensorsOptions = {},
): Promise<void> {
  const task = new Task(`saveSafetensors${nameOf(target)}`);
  const entries = task.run(() => {
    checkOptions(options, ['metadata']);
    const metadata = options.metadata ?? {};
    if (!isMetadata(metadata)) fail(TypeError, 'metadata must be an object of strings');
    Object.entries(metadata).flat().forEach(checkText);
    return entriesOf(tensors, checkName);
  });
  return holding(entries, task, (held) => {
    const rows = task.run(() => rowsOf(held));
    const header = task.run(() => headerOf(rows, options.metadata));
    return writeTo(target, chunksOf(header, rows, task), task);
  });
}
