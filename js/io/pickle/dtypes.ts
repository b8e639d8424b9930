// NumPy's pickled dtypes, as the 'descr' of a .npy header.
import { quoted } from '../stand-in-header';
import type { Budget } from './budget';
import { failPickle, Note, type Value } from './machine';
import { bytesIn, latin1Text, textIn } from './text-and-bytes';

export interface Field {
  name: string;
  dtype: PickledDType;
  offset: number;
}

export interface PickledDType {
  descr: string;
  /** Only for a record or a subarray. */
  itemsize: number;
  /** For a record, in the order of their names. */
  fields?: Field[];
}

const failDType = (): never => failPickle('a dtype is malformed');
const listIn = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : failDType());

export function countsIn(value: Value | undefined): number[] {
  const isCount = (count: Value): count is number => Number.isSafeInteger(count) && (count as number) >= 0;
  return Array.isArray(value) && value.length <= 64 && value.every(isCount)
    ? value
    : failPickle('a shape is malformed');
}

/** `metadata` is (a dict, (unit, multiple, ...)). */
function unitOf(metadata: Value): string {
  const [name, multiple] = listIn(listIn(metadata)[1]);
  const unit = textIn(name) ?? latin1Text(bytesIn(name) ?? failDType());
  return unit === 'generic' ? '' : `[${multiple === 1 ? '' : countsIn([multiple])}${unit}]`;
}

/** A descr lists fields by their offsets, with padding between them. Overlapping ones give a descr that is refused. */
function recordDescr(fields: Field[], itemsize: number): string {
  const parts: string[] = [];
  let end = 0;
  const padTo = (offset: number): unknown => offset !== end && parts.push(`('','|V${offset - end}')`);
  for (const { name, dtype, offset } of [...fields].sort((a, b) => a.offset - b.offset)) {
    padTo(offset);
    parts.push(`(${quoted(name)},${dtype.descr})`);
    end = offset + dtype.itemsize;
  }
  padTo(itemsize);
  return `[${parts}]`;
}

export class DTypeReader {
  private readonly known = new Map<Value | undefined, PickledDType>();

  constructor(private readonly budget: Budget) {}

  read(value: Value | undefined): PickledDType {
    if (!this.known.has(value)) {
      const dtype = this.budget.deeper(() => this.parse(value));
      this.budget.spend(dtype.descr.length);
      this.known.set(value, dtype);
    }
    return this.known.get(value)!;
  }

  private parse(value: Value | undefined): PickledDType {
    if (!(value instanceof Note)) return failDType();
    // The dtypes of NumPy 2's strings and of other packages have functions of their own.
    if (value.name !== 'numpy.dtype') return { descr: quoted(`?${value.name}`), itemsize: 0 };
    const [type] = listIn(value.args);
    const [, order, subarray, names, fields, size, , , metadata] = listIn(value.state);
    const code = type instanceof Note ? type.name.replace(/^ml_dtypes\./, '') : (textIn(type) ?? failDType());
    this.budget.spend(code.length);
    const itemsize = typeof size === 'number' && size >= 0 ? size : Number(code.slice(1));
    if (subarray) {
      const [base, shape] = listIn(subarray);
      return { descr: `(${this.read(base).descr},[${countsIn(shape)}])`, itemsize };
    }
    if (names) {
      const own = this.fieldsOf(listIn(names), fields);
      return { descr: recordDescr(own, itemsize), itemsize, fields: own };
    }
    const unit = /^m8$/i.test(code) ? unitOf(metadata) : '';
    return { descr: quoted((textIn(order) ?? failDType()) + code + unit), itemsize };
  }

  /** `places` is a dict from each name to (dtype, offset). */
  private fieldsOf(names: Value[], places: Value): Field[] {
    const entries = (places instanceof Note && places.entries) || [];
    this.budget.spend(entries.length);
    const byName = new Map<string | undefined, Value>();
    for (let i = 0; i < entries.length; i += 2) byName.set(textIn(entries[i]), entries[i + 1]);
    return names.map((label) => {
      const name = textIn(label) ?? failDType();
      const [type, offset] = listIn(byName.get(name));
      const dtype = this.read(type);
      this.budget.spend(name.length + dtype.descr.length);
      return { name, dtype, offset: countsIn([offset])[0] };
    });
  }
}
