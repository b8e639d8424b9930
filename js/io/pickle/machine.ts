// Pickle's stack machine, for protocols 2 to 5. Where Python would import or call something, this only takes a note.
import { FormatError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { hostGlobals } from '../../runtime/host';

/** Keeps a file from exhausting the JavaScript heap, which no caller could catch. An opcode counts 1. */
export const MOST_STEPS = 2 ** 25;
/** What an opcode counts besides if it makes a list, a tuple or bytes, and if it makes a Note. */
const OBJECT_STEPS = 7;
const NOTE_STEPS = 15;
const LONGEST_INTEGER = 2 ** 12;

/** Python 2's `str`, which holds text and binary data alike. */
export class OldString {
  text?: string;

  constructor(readonly bytes: Uint8Array) {}
}

/** A dict, a set, an instance of any class, or without `args` a class or function itself. */
export class Note {
  state?: Value;
  keywords?: Value;
  /** What was added to it as to a list or a set. */
  items?: Value[];
  /** What was added to it as to a dict: keys and values in turn. */
  entries?: Value[];

  constructor(
    readonly name: string,
    readonly args?: Value[],
  ) {}
}

/** An array is a list or a tuple, and bytes are a view of the pickle. */
export type Value = null | boolean | number | bigint | string | Uint8Array | OldString | Note | Value[];

export const failPickle = (fault: string): never => fail(FormatError, `bad pickle: ${fault}`);

export const narrowed = (integer: bigint): number | bigint =>
  Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;

/** From little-endian two's complement. */
function integerOf(bytes: Uint8Array): number | bigint {
  if (bytes.length > LONGEST_INTEGER) failPickle('an integer is longer than the limit of 4 KiB');
  const digits = bytes.reduceRight((text, byte) => text + byte.toString(16).padStart(2, '0'), '0x0');
  return narrowed(BigInt.asIntN(8 * bytes.length, BigInt(digits)));
}

class Reader {
  private position = 0;
  private readonly view: DataView;
  private readonly decoder = new (hostGlobals().TextDecoder)('utf-8', { fatal: true, ignoreBOM: true });

  constructor(private readonly pickle: Uint8Array) {
    this.view = new DataView(pickle.buffer, pickle.byteOffset, pickle.length);
  }

  /** Gives the position of the bytes that it skips. */
  private skip(count: number): number {
    if (count > this.pickle.length - this.position) fail(FormatError, 'truncated: it ends inside the pickle');
    return (this.position += count) - count;
  }

  unsigned(width: number): number {
    const start = this.skip(width);
    let value = 0;
    while (width > 0) value = value * 256 + this.pickle[start + --width];
    return value;
  }

  float(): number {
    return this.view.getFloat64(this.skip(8));
  }

  /** Bytes that follow their count, which is `width` bytes wide. */
  bytes(width: number): Uint8Array {
    return this.pickle.subarray(this.skip(this.unsigned(width)), this.position);
  }

  text(bytes: Uint8Array): string {
    try {
      return this.decoder.decode(bytes);
    } catch {
      return failPickle('a string is not valid UTF-8, or too long for JavaScript');
    }
  }

  line(): string {
    const end = this.pickle.indexOf(0x0a, this.position);
    return this.text(this.pickle.subarray(this.skip(end < 0 ? Infinity : end + 1 - this.position), end));
  }
}

/** The value that a pickle describes. Bytes after its end are ignored, as in Python. */
export function runPickle(pickle: Uint8Array): Value {
  const reader = new Reader(pickle);
  const memo: Value[] = [];
  const stack: Value[] = [];
  /** The height of the stack at each mark. */
  const marks: number[] = [];
  let steps = 0;

  const push = (value: Value): void => {
    if (typeof value === 'object' && value !== null) steps += value instanceof Note ? NOTE_STEPS : OBJECT_STEPS;
    stack.push(value);
  };
  const requireValues = (count: number): number => {
    if (stack.length - count < (marks.at(-1) ?? 0)) failPickle('an opcode finds too few values');
    return stack.length - count;
  };
  const top = (): Value => stack[requireValues(1)];
  const pop = (count: number): Value[] => stack.splice(requireValues(count));
  const popToMark = (): Value[] => stack.splice(marks.pop() ?? failPickle('an opcode finds no mark'));
  const asNote = (value: Value): Note => (value instanceof Note ? value : failPickle('an opcode needs an object'));

  const recall = (key: number): void => {
    stack.push(key in memo ? memo[key] : failPickle(`it refers to value ${key}, which it has not stored`));
  };
  const append = (values: Value[]): void => {
    const target = top();
    const items = Array.isArray(target) ? target : (asNote(target).items ??= []);
    for (const value of values) items.push(value);
  };
  const setItems = (values: Value[]): void => {
    if (values.length % 2 !== 0) failPickle('a key has no value');
    const entries = (asNote(top()).entries ??= []);
    for (const value of values) entries.push(value);
  };
  const call = ([callee, args, keywords]: Value[]): void => {
    if (!Array.isArray(args)) return failPickle('the arguments of a call are not a tuple');
    const note = new Note(asNote(callee).name, args);
    note.keywords = keywords;
    push(note);
  };
  const pushGlobal = ([module, name]: Value[]): void => {
    if (typeof module !== 'string' || typeof name !== 'string') return failPickle('a name is not a string');
    // A memo can repeat one long name many times.
    steps += (module.length + name.length) >> 4;
    push(new Note(`${module === '__builtin__' ? 'builtins' : module}.${name}`));
  };
  const pushExtension = (width: number): void => push(new Note('copyreg.extension', [reader.unsigned(width)]));

  // The names are those of Python's pickletools.
  const opcodes: Partial<Record<number, () => unknown>> = {
    /* PROTO */ 0x80: () => reader.unsigned(1) > 5 && failPickle('its protocol is newer than 5'),
    /* FRAME */ 0x95: () => reader.unsigned(8),
    /* MARK */ 0x28: () => marks.push(stack.length),
    /* POP */ 0x30: () => (marks.at(-1) === stack.length ? marks.pop() : pop(1)),
    /* POP_MARK */ 0x31: popToMark,
    /* DUP */ 0x32: () => push(top()),
    /* BINPUT */ 0x71: () => (memo[reader.unsigned(1)] = top()),
    /* LONG_BINPUT */ 0x72: () => (memo[reader.unsigned(4)] = top()),
    /* MEMOIZE */ 0x94: () => (memo[memo.length] = top()),
    /* BINGET */ 0x68: () => recall(reader.unsigned(1)),
    /* LONG_BINGET */ 0x6a: () => recall(reader.unsigned(4)),

    /* NONE */ 0x4e: () => push(null),
    /* NEWTRUE */ 0x88: () => push(true),
    /* NEWFALSE */ 0x89: () => push(false),
    /* BININT1 */ 0x4b: () => push(reader.unsigned(1)),
    /* BININT2 */ 0x4d: () => push(reader.unsigned(2)),
    /* BININT */ 0x4a: () => push(reader.unsigned(4) | 0),
    /* LONG1 */ 0x8a: () => push(integerOf(reader.bytes(1))),
    /* LONG4 */ 0x8b: () => push(integerOf(reader.bytes(4))),
    /* INT, which Python 2 writes for 64 bits */ 0x49: () =>
      push(narrowed(BigInt(/^-?\d{1,19}$/.exec(reader.line())?.[0] ?? failPickle('an integer has no valid digits')))),
    /* BINFLOAT */ 0x47: () => push(reader.float()),

    /* SHORT_BINUNICODE */ 0x8c: () => push(reader.text(reader.bytes(1))),
    /* BINUNICODE */ 0x58: () => push(reader.text(reader.bytes(4))),
    /* BINUNICODE8 */ 0x8d: () => push(reader.text(reader.bytes(8))),
    /* SHORT_BINSTRING */ 0x55: () => push(new OldString(reader.bytes(1))),
    /* BINSTRING */ 0x54: () => push(new OldString(reader.bytes(4))),
    /* SHORT_BINBYTES */ 0x43: () => push(reader.bytes(1)),
    /* BINBYTES */ 0x42: () => push(reader.bytes(4)),
    /* BINBYTES8 */ 0x8e: () => push(reader.bytes(8)),
    /* BYTEARRAY8 */ 0x96: () => push(reader.bytes(8)),
    /* NEXT_BUFFER */ 0x97: () => failPickle('its arrays were saved apart from it, with a buffer_callback'),

    /* EMPTY_TUPLE */ 0x29: () => push([]),
    /* TUPLE1 */ 0x85: () => push(pop(1)),
    /* TUPLE2 */ 0x86: () => push(pop(2)),
    /* TUPLE3 */ 0x87: () => push(pop(3)),
    /* TUPLE */ 0x74: () => push(popToMark()),
    /* EMPTY_LIST */ 0x5d: () => push([]),
    /* APPEND */ 0x61: () => append(pop(1)),
    /* APPENDS */ 0x65: () => append(popToMark()),
    /* EMPTY_DICT */ 0x7d: () => push(new Note('builtins.dict', [])),
    /* SETITEM */ 0x73: () => setItems(pop(2)),
    /* SETITEMS */ 0x75: () => setItems(popToMark()),
    /* EMPTY_SET */ 0x8f: () => push(new Note('builtins.set', [])),
    /* ADDITEMS */ 0x90: () => append(popToMark()),
    /* FROZENSET */ 0x91: () => push(new Note('builtins.frozenset', [popToMark()])),

    /* GLOBAL */ 0x63: () => pushGlobal([reader.line(), reader.line()]),
    /* STACK_GLOBAL */ 0x93: () => pushGlobal(pop(2)),
    /* EXT1 */ 0x82: () => pushExtension(1),
    /* EXT2 */ 0x83: () => pushExtension(2),
    /* EXT4 */ 0x84: () => pushExtension(4),
    /* BINPERSID */ 0x51: () => push(new Note('pickle.persistent_id', pop(1))),
    /* REDUCE */ 0x52: () => call(pop(2)),
    /* NEWOBJ */ 0x81: () => call(pop(2)),
    /* NEWOBJ_EX */ 0x92: () => call(pop(3)),
    /* OBJ */ 0x6f: () => {
      const [callee, ...args] = popToMark();
      call([callee, args]);
    },
    /* BUILD */ 0x62: () => {
      const [state] = pop(1);
      asNote(top()).state = state;
    },
  };

  const STOP = 0x2e;
  for (let code; (code = reader.unsigned(1)) !== STOP;) {
    if (++steps > MOST_STEPS) fail(FormatError, 'the pickle holds more values than the limit: keep numbers in arrays');
    (opcodes[code] ?? failPickle(`opcode 0x${code.toString(16)} is not one of protocols 2 to 5`))();
  }
  return top();
}
