// The JavaScript side of cpp/bindings/frame.h: tagged values in an array of doubles. It is used as a stack, so that a
// call can be made while the arguments of another are being written.
import * as errors from './errors';
import { type ErrorClass, fail } from './failure';
import { memory, wasm } from './module';

export const NONE = 0;
export const BOOL = 1;
export const NUMBER = 2;
export const BIGINT = 3;
export const COMPLEX = 4;
export const STRING = 5;
export const LIST = 6;
export const TENSOR = 7;
export const FAILURE = 8;
export const FLOAT = 9;

const ERROR_CLASSES: Record<string, ErrorClass> = { ...errors, TypeError };

const FIRST_CAPACITY = 4096;

class Frame {
  words: Float64Array = new Float64Array(0);
  /** The next word to write or to read. */
  position = 0;
  /** Why a callback made the running call fail. An error cannot be thrown through C++, whose stack would leak. */
  refusal: Error | null = null;
  private address = 0;
  private capacity = 0;

  /** Claims room for some words, and returns the first. It may replace `words`. */
  claim(count: number): number {
    const start = this.position;
    this.position = start + count;
    if (this.position > this.capacity) this.grow(Math.max(2 * this.position, FIRST_CAPACITY));
    return start;
  }

  writeTag(tag: number): void {
    const at = this.claim(1);
    this.words[at] = tag;
  }

  writePair(tag: number, value: number): void {
    const at = this.claim(2);
    this.words[at] = tag;
    this.words[at + 1] = value;
  }

  writeBigInt(value: bigint): void {
    const nearest = Number(value);
    this.writePair(BIGINT, nearest);
    // Arithmetic on bigints is slow, and most of them are small.
    if (Number.isSafeInteger(nearest)) this.writePair(Math.floor(nearest / 2 ** 32), nearest >>> 0);
    else this.writePair(Number(value >> 32n), Number(value & 0xffffffffn));
  }

  writeString(text: string): void {
    const start = this.claim(2 + text.length);
    const { words } = this;
    let end = start + 2;
    for (let i = 0; i < text.length; i++) {
      const codePoint = text.codePointAt(i)!;
      words[end++] = codePoint;
      if (codePoint > 0xffff) i++;
    }
    words[start] = STRING;
    words[start + 1] = end - start - 2;
    this.position = end;
  }

  /** Calls a C++ export on the values from `start` on. Its result follows them, and is the next to be read. */
  invoke(exported: number, start: number): void {
    const end = this.position;
    const address = wasm.invoke(exported, start, end) >>> 0;
    // A long result may have moved the frame away and back, to end beyond the view.
    const tag = this.words[end];
    if (address !== this.address || (tag !== TENSOR && tag !== NUMBER)) this.viewAt(address);
    if (this.words[end] !== FAILURE) return;
    const { refusal } = this;
    this.refusal = null;
    if (refusal !== null) throw refusal;
    this.position++;
    const Class = ERROR_CLASSES[this.read() as string];
    fail(Class, this.read() as string);
  }

  /** A copy of some words. */
  slice(start: number, end: number): number[] {
    const copy = new Array<number>(end - start);
    for (let i = 0; i < copy.length; i++) copy[i] = this.words[start + i];
    return copy;
  }

  /** Reads one value. `readTensor` is called for each tensor in it, just after the tag. */
  read(readTensor?: () => unknown): unknown {
    const { words } = this;
    const tag = words[this.position++];
    if (tag === TENSOR) return readTensor!();
    if (tag === NONE) return undefined;
    const first = words[this.position++];
    if (tag === NUMBER) return first;
    if (tag === BOOL) return first !== 0;
    if (tag === STRING) return this.readText(first);
    if (tag === BIGINT) return (BigInt(words[this.position++]) << 32n) + BigInt(words[this.position++]);
    const list: unknown[] = [];
    while (list.length < first) list.push(this.read(readTensor));
    return list;
  }

  /** Reads one value, and gives only the addresses of the storages in it that JavaScript did not hold yet. */
  readNewStorages(): number[] {
    const addresses: number[] = [];
    this.read(() => {
      const [address, newSize, , , , ndim] = this.words.subarray(this.position);
      if (newSize >= 0) addresses.push(address);
      this.position += 6 + 2 * ndim;
    });
    return addresses;
  }

  private readText(length: number): string {
    let text = '';
    for (let left = length; left > 0; left--) text += String.fromCodePoint(this.words[this.position++]);
    return text;
  }

  private grow(capacity: number): void {
    const address = capacity < 2 ** 28 ? wasm.growFrame(capacity) >>> 0 : 0;
    if (address === 0) fail(errors.MemoryError, 'out of memory for the arguments');
    this.capacity = capacity;
    this.viewAt(address);
  }

  private viewAt(address: number): void {
    const { buffer } = memory;
    if (address === this.address && buffer === this.words.buffer) return;
    this.address = address;
    this.words = new Float64Array(buffer, address);
  }
}

export const frame = new Frame();
