// One call of a C++ export: it writes the arguments to the frame, and reads the results from it.
import { trim } from '../runtime/memory/cache';
import { ValueError } from '../runtime/errors';
import type { Export } from '../runtime/exports';
import { fail } from '../runtime/failure';
import { BOOL, COMPLEX, FLOAT, frame, LIST, NONE, NUMBER, TENSOR } from '../runtime/frame';
import { wasm } from '../runtime/module';
import { heldAt, hold, pinned, slots } from '../runtime/memory/pinned';
import { Storage } from '../runtime/memory/storage';
import { dtypeWithId, isComplex } from './dtypes';
import { invokeAsStep, isWorthRecording, recordResults } from './call-recipes';
import { Float } from './float';
import { isInScope, SHAPE, storageOf, Tensor } from './tensor';

/** Makes a new tensor of an array or an object that was passed for a parameter. It may make calls of its own. */
export type Converter = (value: unknown, parameter: string) => Tensor;

/** As in cpp/bindings/arguments.h. */
const NEVER_TENSOR = 9;
const DEEPEST_LIST = 64;

/** The address of the running export, or 0 if it must leave its operands as they are. */
let overwriter = 0;
let listNesting = 0;
let writesAnnounced = 0;
let bitReadsAnnounced = 0;

function writeTensor(tensor: Tensor): void {
  const address = hold(storageOf(tensor));
  const { layout } = tensor;
  let at = frame.claim(3 + layout.length);
  const { words } = frame;
  words[at++] = TENSOR;
  slots[pinned.length - 1] = at;
  words[at++] = address;
  words[at++] = tensor.type.id;
  for (let i = 0; i < layout.length; i++) words[at++] = layout[i];
}

/** Its storage stays until the call ends, or longer if the result is a view of it. */
function writeTemporary(tensor: Tensor): void {
  try {
    writeTensor(tensor);
  } finally {
    tensor.dispose();
  }
}

function writeList(list: readonly unknown[], listDepth: number, name: string, convert: Converter): void {
  try {
    if (++listNesting > DEEPEST_LIST) fail(ValueError, `${name} is nested too deeply`);
    if (listDepth === 0) return writeTemporary(convert(list, name));
    const { length } = list;
    frame.writePair(LIST, length);
    const innerDepth = listDepth === NEVER_TENSOR ? listDepth : listDepth - 1;
    for (let i = 0; i < length; i++) writeValue(list[i], innerDepth, name, convert);
  } finally {
    listNesting--;
  }
}

function writeValue(value: unknown, listDepth: number, name: string, convert: Converter): void {
  if (value instanceof Tensor) writeTensor(value);
  else if (value === null) frame.writeTag(NONE);
  else if (typeof value === 'number') frame.writePair(NUMBER, value);
  else if (typeof value === 'boolean') frame.writePair(BOOL, value ? 1 : 0);
  else if (typeof value === 'string') frame.writeString(value);
  else if (typeof value === 'bigint') frame.writeBigInt(value);
  else if (Array.isArray(value)) writeList(value, listDepth, name, convert);
  else if (value instanceof Float) frame.writePair(FLOAT, value.value);
  else if (isComplex(value)) {
    frame.writeTag(COMPLEX);
    frame.writePair(value.re, value.im);
  } else writeTemporary(convert(value, name));
}

function mayWrite(address: number): boolean {
  writesAnnounced++;
  try {
    // No storage is found for a write that a recipe is repeating, since that goes to a private copy.
    heldAt(address)?.beforeWrite();
    return true;
  } catch (error) {
    frame.refusal = error as Error;
    return false;
  }
}

wasm.callListener = {
  mayWrite,
  givesUp: (address) => overwriter !== 0 && heldAt(address)?.giveUpTo(overwriter) === true,
  noteBitsRead() {
    bitReadsAnnounced++;
    overwriter = 0;
  },
};

function readTensor(): Tensor {
  const { words, position } = frame;
  const address = words[position];
  const newSize = words[position + 1];
  const storage = newSize < 0 ? heldAt(address)! : Storage.adopt(address, newSize | 0);
  if (newSize >= 0) hold(storage);
  const start = position + 3;
  const layout = new Array<number>(SHAPE + 2 * (words[start + 2] | 0));
  for (let i = 0; i < layout.length; i++) layout[i] = words[start + i] | 0;
  frame.position = start + layout.length;
  return new Tensor(storage, dtypeWithId(words[position + 2] | 0), layout);
}

/** Several results, with the very tensors that were given as `out` in place of views of them. */
function withOutputs(results: unknown, given: unknown): unknown {
  if (!Array.isArray(given) || !Array.isArray(results)) return results;
  return results.map((result: Tensor, i): unknown => {
    if (!(given[i] instanceof Tensor)) return result;
    result.dispose();
    return given[i];
  });
}

/** `values` has one entry for each parameter, and undefined stands for its default. */
export function call(target: Export, values: unknown[], convert: Converter): unknown {
  const { names, defaults, listDepths, out, written } = target;
  const start = frame.position;
  const alreadyPinned = pinned.length;
  try {
    for (let i = 0; i < names.length; i++) {
      let value = i < values.length ? values[i] : undefined;
      // As in NumPy, no dtype means the function's own.
      if (value === undefined || (value === null && names[i] === 'dtype')) value = defaults[i];
      if (value === undefined) fail(TypeError, `${names[i]} is missing`);
      writeValue(value, listDepths[i], names[i], convert);
    }
    const end = frame.position;
    const operandsEnd = pinned.length;
    const changed = written >= 0 && written < values.length ? values[written] : undefined;
    overwriter = isInScope() ? 0 : target.address;
    const writesBefore = writesAnnounced;
    const bitReadsBefore = bitReadsAnnounced;
    if (changed instanceof Tensor && storageOf(changed).recordsWrites && isWorthRecording(end - start)) {
      invokeAsStep(target, start, alreadyPinned, changed);
    } else frame.invoke(target.address, start);
    const hasReadBits = bitReadsAnnounced !== bitReadsBefore;
    if (hasReadBits) for (const operand of pinned.slice(alreadyPinned)) operand.keep();
    const given = out >= 0 && out < values.length ? values[out] : undefined;
    if (given instanceof Tensor && frame.words[end] === TENSOR) return given;
    const results = frame.read(readTensor);
    // Repeating a call would repeat its writes to operands, and might find other signs in the NaNs that it computes.
    if (target.isRepeatable && writesAnnounced === writesBefore && !hasReadBits && isWorthRecording(end - start)) {
      recordResults(target, start, end, alreadyPinned, operandsEnd, results);
    }
    return withOutputs(results, given);
  } finally {
    frame.position = start;
    trim();
    while (pinned.length > alreadyPinned) pinned.pop()!.unpin();
  }
}
