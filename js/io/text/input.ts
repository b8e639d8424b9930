// TextInput: the rows of a text file, as its bytes arrive.
import { FormatError, ValueError } from '../../runtime/errors';
import { hostGlobals } from '../../runtime/host';
import type { Input } from '../input';
import { requireFileKind } from '../sniff';
import { readStraight, startTask } from '../source';
import { SNIFF_BYTES } from '../store';
import { excerpt, type Task } from '../task';
import type { Source } from '../types';
import { Cells, type Dialect, WHOLE_LINES, LOADTXT } from './cells';
import { type Check, checkValues, STRING } from './options';
import type { TextOptions } from './types';

const CHUNK_BYTES = 2 ** 19;
/** The bytes in a character of UTF-8 after its first. */
const LONGEST_TAIL = 3;
/** The layout of a file is judged by its first rows: this many, or fewer if they are longer than SAMPLE_BYTES in all. */
export const SAMPLE_ROWS = 100;
const SAMPLE_BYTES = 2 ** 23;

export class TextInput {
  /** The lines above this one are skipped. */
  firstLine = 1;
  /** UTF-8 that has not been split yet, which starts with `line`. */
  private pending = new Uint8Array(0);
  private line = 1;
  private hasEnded = false;
  private chunk = new Uint8Array(0);
  private buffer = new Uint8Array(0);

  constructor(
    private readonly input: Input,
    private readonly decoder: TextDecoder,
    readonly task: Task,
  ) {}

  /** The next rows, as far as they have been read, without taking them. */
  peek(dialect: Dialect, maxRows = SAMPLE_ROWS): Cells {
    return this.split(dialect, maxRows)[0];
  }

  /** Reads ahead, so that `peek` has a sample of the lines from `firstLine` on. */
  async readAhead(comments?: readonly string[]): Promise<void> {
    for (; !this.hasEnded; await this.readMore()) {
      // Taking no rows frees the lines that are skipped.
      this.take({ reader: LOADTXT }, 0).dispose();
      const lines = this.peek({ reader: LOADTXT, delimiter: WHOLE_LINES, comments });
      lines.dispose();
      if (lines.length === SAMPLE_ROWS || (lines.length > 0 && this.pending.length > SAMPLE_BYTES)) return;
    }
  }

  /** Hands up to `maxRows` rows to `use`, in at least one piece, which it must dispose. */
  async read(dialect: Dialect, maxRows: number, use: (cells: Cells) => void): Promise<void> {
    for (let isDone = false; !isDone;) {
      const cells = this.take(dialect, maxRows);
      maxRows -= cells.length;
      isDone = maxRows === 0 || (this.hasEnded && this.pending.length === 0);
      if (cells.length > 0 || isDone) {
        this.task.run(() => use(cells));
      } else {
        cells.dispose();
        await this.readMore();
      }
    }
  }

  /** The same in one piece, for readers that must see all rows before they know a dtype. */
  async readAll(dialect: Dialect, maxRows: number): Promise<Cells> {
    const pieces: Cells[] = [];
    try {
      await this.read(dialect, maxRows, (cells) => pieces.push(cells));
      return this.task.run(() => Cells.join(pieces));
    } finally {
      for (const piece of pieces) piece.dispose();
    }
  }

  private split(dialect: Dialect, maxRows: number): ReturnType<typeof Cells.split> {
    const { pending, line, hasEnded: isLast, firstLine } = this;
    return this.task.run(() => Cells.split(pending, dialect, { line, isLast, firstLine, maxRows }));
  }

  private take(dialect: Dialect, maxRows: number): Cells {
    const [cells, consumed, nextLine] = this.split(dialect, maxRows);
    this.pending = this.pending.subarray(consumed);
    this.line = nextLine;
    return cells;
  }

  private async readMore(): Promise<void> {
    const { input, task, pending } = this;
    // An unfinished row is split again after each read, so reads grow with it to keep the time linear.
    const wanted = Math.min(Math.max(CHUNK_BYTES, pending.length), (input.size ?? Infinity) + 1);
    const isFirst = this.chunk.length === 0;
    if (this.chunk.length < wanted + LONGEST_TAIL) this.chunk = new Uint8Array(wanted + LONGEST_TAIL);
    const count = await input.fill(this.chunk.subarray(0, wanted));
    this.hasEnded = count < wanted;
    const bytes = this.chunk.subarray(0, this.hasEnded ? count : await this.finishCharacter(count));
    if (isFirst) task.run(() => requireFileKind('table', bytes.subarray(0, SNIFF_BYTES)));
    if (this.hasEnded && task.loaded < (input.size ?? 0)) {
      task.fail(FormatError, `truncated: it ends after ${task.loaded} of ${input.size} bytes`);
    }
    const utf8 = this.asUtf8(bytes, isFirst);
    const length = pending.length + utf8.length;
    if (this.buffer.length < length) this.buffer = new Uint8Array(length + (length >> 3));
    this.buffer.set(pending);
    this.buffer.set(utf8, pending.length);
    this.pending = this.buffer.subarray(0, length);
  }

  /** Reads the rest of the UTF-8 character that the chunk ends in after `count` bytes, and gives the new count. */
  private async finishCharacter(count: number): Promise<number> {
    const last = [...this.chunk.subarray(count - LONGEST_TAIL, count)].reverse();
    const back = last.findIndex((byte) => byte >> 6 !== 0b10);
    // The first byte of a character starts with a 1 for each of its bytes.
    const tail = back < 0 ? 0 : Math.max(Math.min(Math.clz32(~last[back] << 24) - 1, LONGEST_TAIL) - back, 0);
    return count + (await this.input.fill(this.chunk.subarray(count, count + tail)));
  }

  /** Without a byte order mark. Bytes that are valid UTF-8 already need no encoding again. */
  private asUtf8(bytes: Uint8Array, isFirst: boolean): Uint8Array {
    const text = this.decode(bytes);
    const utf8 = this.decoder.encoding === 'utf-8' ? bytes : new (hostGlobals().TextEncoder)().encode(text);
    return isFirst && text.startsWith('\uFEFF') ? utf8.subarray(3) : utf8;
  }

  private decode(bytes: Uint8Array): string {
    try {
      // Whole characters of UTF-8 need no streaming, which is several times slower in Node.
      return this.decoder.decode(bytes, { stream: !this.hasEnded && this.decoder.encoding !== 'utf-8' });
    } catch (cause) {
      const advice = "set encoding to that of the file, such as 'windows-1252' or 'utf-16'";
      return this.task.fail(FormatError, `the bytes are not valid ${this.decoder.encoding}: ${advice}`, { cause });
    }
  }
}

function decoderFor(encoding: string, task: Task): TextDecoder {
  try {
    return new (hostGlobals().TextDecoder)(encoding, { fatal: true, ignoreBOM: true });
  } catch (cause) {
    return task.fail(
      ValueError,
      `encoding must be a label of TextDecoder, such as 'latin1', got ${excerpt(encoding)}`,
      { cause },
    );
  }
}

/** Checks the options, opens the source and hands it to `read`, again if a download has to restart. */
export function readText<R>(
  caller: string,
  source: Source,
  options: TextOptions,
  ownChecks: Record<string, Check>,
  read: (text: TextInput) => Promise<R>,
): Promise<R> {
  const checks = { ...ownChecks, encoding: STRING };
  const task = startTask(caller, source, options, Object.keys(checks));
  task.run(() => checkValues(options, checks));
  const encoding = options.encoding ?? 'utf-8';
  return readStraight(source, task, async (input) => {
    task.total = input.likelySize;
    const result = await read(new TextInput(input.track(), decoderFor(encoding, task), task));
    task.finish();
    return result;
  });
}
