// Turns what the machine has noted into JavaScript values.
import { isTime } from '../../core/dtypes';
import { nest } from '../../core/nest';
import { scope } from '../../core/scope';
import type { Tensor } from '../../core/tensor';
import { transpose } from '../../ops/shape';
import { FormatError } from '../../runtime/errors';
import { fail } from '../../runtime/failure';
import { castAsAsked } from '../cast';
import { describeNpy, tensorOfData } from '../npy';
import { standInHeader } from '../stand-in-header';
import type { Task } from '../task';
import { Budget } from './budget';
import { countsIn, DTypeReader, type PickledDType } from './dtypes';
import { failPickle, narrowed, Note, runPickle, type Value } from './machine';
import { PickledObject, type PickleValue } from './pickled-object';
import { bytesIn, textIn } from './text-and-bytes';

const DICT = /^(builtins\.dict|collections\.(OrderedDict|defaultdict))$/;
const SET = /^builtins\.(frozen)?set$/;
/** NumPy 2 renamed `core` to `_core`. */
const NUMPY_FUNCTION = /^numpy\._?core\.\w+\.(_reconstruct|_frombuffer|scalar)$/;

/** Lists of these scalars are common, and making a tensor of each would take most of the time. */
const COMMON_SCALARS = new Map<string, [size: number, read: (view: DataView) => number | bigint]>([
  ["'<f8'", [8, (view) => view.getFloat64(0, true)]],
  ["'<f4'", [4, (view) => view.getFloat32(0, true)]],
  ["'<i8'", [8, (view) => narrowed(view.getBigInt64(0, true))]],
  ["'<i4'", [4, (view) => view.getInt32(0, true)]],
]);

const numpyFunctionOf = (value: Value): string | undefined =>
  value instanceof Note && value.args ? NUMPY_FUNCTION.exec(value.name)?.[1] : undefined;

const listIn = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : failPickle('a list or tuple is missing');

class Converter {
  /** A container is entered here before it is filled, so that it can contain itself. */
  private readonly converted = new Map<Value, PickleValue>();
  private readonly dtypes: DTypeReader;

  constructor(
    private readonly budget: Budget,
    private readonly task: Task,
  ) {
    this.dtypes = new DTypeReader(budget);
  }

  convert(value: Value = null): PickleValue {
    this.budget.spendValues(1);
    if (typeof value !== 'object' || value === null) return value;
    if (this.converted.has(value)) return this.converted.get(value)!;
    return this.remember(
      value,
      this.budget.deeper(() => this.convertAnew(value)),
    );
  }

  private remember<T extends PickleValue>(value: Value, result: T): T {
    this.converted.set(value, result);
    return result;
  }

  private convertAnew(value: Value): PickleValue {
    if (Array.isArray(value)) {
      const list = this.remember<PickleValue[]>(value, []);
      for (const item of value) list.push(this.convert(item));
      return list;
    }
    const text = textIn(value);
    if (text !== undefined) return text;
    const bytes = this.bytesIn(value);
    if (bytes) return new Uint8Array(bytes);
    const note = value as Note;
    const known = this.fromBuiltin(note) ?? this.fromNumpy(note);
    return known === undefined ? this.describe(note) : known;
  }

  private bytesIn(value: Value | undefined): Uint8Array | undefined {
    const bytes = bytesIn(value);
    this.budget.spend(bytes?.length ?? 0);
    return bytes;
  }

  private fromBuiltin(note: Note): PickleValue | undefined {
    const { name, args, items = [], entries = [] } = note;
    if (!args) return undefined;
    const [first, second] = args;
    if (DICT.test(name)) {
      // Python 2 passes an OrderedDict its pairs.
      const pairs = Array.isArray(first) ? first : [];
      return this.dictOf([...pairs.flatMap((pair) => [listIn(pair)[0], listIn(pair)[1]]), ...entries], note);
    }
    if (SET.test(name)) {
      const set = this.remember(note, new Set<PickleValue>());
      for (const item of [...listIn(first ?? []), ...items]) set.add(this.convert(item));
      return set;
    }
    const isComplex = name === 'builtins.complex' && typeof first === 'number' && typeof second === 'number';
    return isComplex ? { re: first, im: second } : undefined;
  }

  /** `entries` has keys and values in turn. */
  private dictOf(entries: Value[], original: Value): PickleValue {
    const isText = (key: Value): boolean =>
      textIn(key) !== undefined || (numpyFunctionOf(key) === 'scalar' && typeof this.convert(key) === 'string');
    const object = entries.every((key, i) => i % 2 === 1 || isText(key)) ? Object.create(null) : undefined;
    const dict = this.remember(original, object ?? new Map());
    for (let i = 0; i < entries.length; i += 2) {
      const [key, value] = [this.convert(entries[i]), this.convert(entries[i + 1])];
      if (object) object[key as string] = value;
      else dict.set(key, value);
    }
    return dict;
  }

  private describe(note: Note): PickledObject {
    const { name, args, keywords, state, items, entries } = note;
    const arrayClass = numpyFunctionOf(note) === '_reconstruct' && args![0] instanceof Note ? args![0].name : undefined;
    const object = this.remember(note, new PickledObject(arrayClass ?? name));
    object.args = this.convert(args) as PickleValue[] | null;
    object.keywords = this.convert(keywords);
    object.state = this.convert(state);
    object.items = this.convert(items) as PickleValue[] | null;
    object.entries = entries ? this.dictOf(entries, entries) : null;
    return object;
  }

  /** Undefined for anything but a NumPy array or scalar, and for one whose dtype no tensor has. */
  private fromNumpy(note: Note): PickleValue | undefined {
    const maker = numpyFunctionOf(note);
    if (!maker) return undefined;
    const args = note.args!;
    if (maker === 'scalar') return this.scalarOf(this.dtypes.read(args[0]), args[1]);
    if (maker === '_frombuffer') return this.fromBuffer(args);
    // A subclass from another package has a state of its own design.
    if (!(args[0] instanceof Note && args[0].name.startsWith('numpy.'))) return undefined;
    // A version stands in front, except in the oldest files.
    const [lengths, type, isFortran, data] = listIn(note.state).slice(-4);
    const [shape, dtype] = [countsIn(lengths), this.dtypes.read(type)];
    if (Array.isArray(data)) return this.objectArrayOf(note, dtype, shape, data);
    const tensor = this.tensorOf(dtype, shape, Boolean(isFortran), data);
    return tensor && castAsAsked(tensor, this.task);
  }

  /** Protocol 5's form of a contiguous array. With `axes`, the shape is that of the axes in the order of memory. */
  private fromBuffer([data, type, lengths, order, axes]: Value[]): Tensor | undefined {
    const shape = countsIn(lengths);
    const places = axes ? countsIn(axes) : [...shape.keys()];
    if (places.length !== shape.length || shape.some((_, axis) => !places.includes(axis)))
      failPickle('the order of the axes is malformed');
    const tensor = this.tensorOf(this.dtypes.read(type), shape, order === 'F', data);
    return tensor && castAsAsked(transpose(tensor, places), this.task);
  }

  private scalarOf(dtype: PickledDType, data: Value): PickleValue | undefined {
    // A record with an object in it comes as an array without axes.
    if (numpyFunctionOf(data)) return this.convert(data);
    const [size, read] = COMMON_SCALARS.get(dtype.descr) ?? [];
    const bytes = read && this.bytesIn(data);
    if (bytes && bytes.length === size) return read(new DataView(bytes.buffer, bytes.byteOffset));
    const tensor = this.tensorOf(dtype, [], false, data);
    // A time stays a tensor, since its count would lose the unit.
    if (!tensor || isTime(tensor.dtype)) return tensor;
    const item = tensor.item() as PickleValue;
    tensor.dispose();
    return typeof item === 'bigint' ? narrowed(item) : item;
  }

  private tensorOf({ descr }: PickledDType, shape: number[], isFortran: boolean, data: Value): Tensor | undefined {
    const bytes = this.bytesIn(data) ?? failPickle('an array has no data');
    const header = standInHeader(descr, shape, isFortran);
    this.budget.spend(header.length >> 4);
    let nbytes: number;
    try {
      [, , nbytes] = describeNpy(header, this.task.voidAs, null);
    } catch (error) {
      if (error instanceof FormatError) return undefined;
      throw error;
    }
    if (nbytes !== bytes.length) failPickle(`an array of ${nbytes} bytes has ${bytes.length} bytes of data`);
    return tensorOfData(header, this.task.voidAs, bytes);
  }

  /** NumPy lists the items in C order, whatever the order of the array. */
  private objectArrayOf(note: Note, dtype: PickledDType, shape: number[], data: Value[]): PickleValue {
    let count = 1;
    for (const length of shape) {
      this.budget.spendValues(2 * count);
      count *= length;
    }
    if (count !== data.length) failPickle(`an array of ${count} objects has ${data.length} of them`);
    if (shape.length === 0) return this.itemOf(dtype, data[0]);
    const outermost = this.remember<PickleValue[]>(note, []);
    const items = data.map((item) => this.itemOf(dtype, item));
    for (const layer of nest(items, shape) as PickleValue[]) outermost.push(layer);
    return outermost;
  }

  /** A record comes as a tuple of its fields. */
  private itemOf({ fields }: PickledDType, item: Value): PickleValue {
    if (!fields) return this.convert(item);
    this.budget.spendValues(4);
    const record = Object.create(null) as Record<string, PickleValue>;
    fields.forEach(({ name, dtype }, i) => (record[name] = this.itemOf(dtype, listIn(item)[i])));
    return record;
  }
}

/** The value of a pickle. Its tensors and bytes are copies. */
export function unpickle(pickle: Uint8Array, task: Task): PickleValue {
  return task.run(() => {
    try {
      return scope(() => new Converter(new Budget(pickle.length), task).convert(runPickle(pickle)));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return fail(FormatError, `the pickle holds more than this JavaScript engine can: ${error.message}`);
    }
  });
}
