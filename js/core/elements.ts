// Reads and writes single elements without a call into C++, for loops that go through a tensor one element at a time.
import { heapData } from '../runtime/heap';
import type { Storage } from '../runtime/memory/storage';
import type { DType, DTypeEntry, Item } from './dtypes';
import { FLAGS, isContiguous, NDIM, OFFSET, READ_ONLY, SHAPE, Tensor, usableStorageOf } from './tensor';
import { positionIn } from './views';

interface Access {
  read(data: DataView, at: number): Item;
  /** Whether a value needs none of NumPy's rules for converting it. */
  holds(value: unknown): boolean;
  write(data: DataView, at: number, value: never): void;
}

const isNumber = (value: unknown): boolean => typeof value === 'number';
const isWholeIn = (least: number, most: number) => (value: unknown) =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

const ACCESS: Partial<Record<DType, Access>> = {
  bool: {
    read: (data, at) => data.getUint8(at) !== 0,
    holds: (value) => typeof value === 'boolean',
    write: (data, at, value: boolean) => data.setUint8(at, value ? 1 : 0),
  },
  int8: {
    read: (data, at) => data.getInt8(at),
    holds: isWholeIn(-(2 ** 7), 2 ** 7 - 1),
    write: (data, at, value: number) => data.setInt8(at, value),
  },
  uint8: {
    read: (data, at) => data.getUint8(at),
    holds: isWholeIn(0, 2 ** 8 - 1),
    write: (data, at, value: number) => data.setUint8(at, value),
  },
  int16: {
    read: (data, at) => data.getInt16(at, true),
    holds: isWholeIn(-(2 ** 15), 2 ** 15 - 1),
    write: (data, at, value: number) => data.setInt16(at, value, true),
  },
  uint16: {
    read: (data, at) => data.getUint16(at, true),
    holds: isWholeIn(0, 2 ** 16 - 1),
    write: (data, at, value: number) => data.setUint16(at, value, true),
  },
  int32: {
    read: (data, at) => data.getInt32(at, true),
    holds: isWholeIn(-(2 ** 31), 2 ** 31 - 1),
    write: (data, at, value: number) => data.setInt32(at, value, true),
  },
  uint32: {
    read: (data, at) => data.getUint32(at, true),
    holds: isWholeIn(0, 2 ** 32 - 1),
    write: (data, at, value: number) => data.setUint32(at, value, true),
  },
  int64: {
    read: (data, at) => data.getBigInt64(at, true),
    holds: (value) => Number.isSafeInteger(value) || (typeof value === 'bigint' && BigInt.asIntN(64, value) === value),
    write: (data, at, value: number | bigint) => data.setBigInt64(at, BigInt(value), true),
  },
  float32: {
    read: (data, at) => data.getFloat32(at, true),
    holds: isNumber,
    write: (data, at, value: number) => data.setFloat32(at, value, true),
  },
  float64: {
    read: (data, at) => data.getFloat64(at, true),
    holds: isNumber,
    write: (data, at, value: number) => data.setFloat64(at, value, true),
  },
};

const accessById: (Access | null)[] = [];

function accessTo(type: DTypeEntry): Access | null {
  return accessById[type.id] === undefined ? (accessById[type.id] = ACCESS[type.name] ?? null) : accessById[type.id];
}

/** The byte offset of the element at a position along every axis, or -1 if the index is anything else. */
export function offsetOf({ layout }: Tensor, index: readonly unknown[], count: number): number {
  if (count !== layout[NDIM]) return -1;
  let offset = layout[OFFSET];
  for (let axis = 0; axis < count; axis++) {
    const position = positionIn(layout[SHAPE + axis], index[axis]);
    if (position < 0) return -1;
    offset += position * layout[SHAPE + count + axis];
  }
  return offset;
}

/** An element as a JavaScript value, or undefined for a dtype that is read in another way. */
export function readElement(tensor: Tensor, offset: number): Item | undefined {
  const access = accessTo(tensor.type);
  const storage = usableStorageOf(tensor);
  if (access === null || storage === undefined) return undefined;
  const loose = storage.looseElement();
  if (loose !== null) return access.read(loose, offset);
  const address = storage.pin() + offset;
  const item = access.read(heapData(address + tensor.itemsize), address);
  storage.unpin();
  return item;
}

/** The elements of a tensor in C order. For a few, that is quicker than making a typed array of them. */
export function readElements(tensor: Tensor): Item[] | undefined {
  const access = accessTo(tensor.type);
  const storage = usableStorageOf(tensor);
  if (access === null || storage === undefined || !isContiguous(tensor)) return undefined;
  const { size, itemsize } = tensor;
  const address = storage.pin() + tensor.layout[OFFSET];
  const data = heapData(address + size * itemsize);
  const items: Item[] = [];
  for (let i = 0; i < size; i++) items.push(access.read(data, address + i * itemsize));
  storage.unpin();
  return items;
}

/** A copy of an element, as a tensor without axes. */
export function copyElement(tensor: Tensor, offset: number): Tensor | undefined {
  const { type } = tensor;
  const storage = usableStorageOf(tensor);
  if (storage === undefined || !type.isNumeric) return undefined;
  return new Tensor(storage.copyOfElement(offset, type.itemsize), type, [0, 0, 0]);
}

function storeIn(storage: Storage, offset: number, size: number, access: Access, value: unknown): boolean {
  const address = storage.pin() + offset;
  try {
    // Only a call can be recorded as a step.
    if (storage.recordsWrites) return false;
    storage.beforeWrite();
    access.write(heapData(address + size), address, value as never);
    return true;
  } finally {
    storage.unpin();
  }
}

/** False if it has written nothing, since the value needs converting or the write may fail. */
export function writeElement(tensor: Tensor, offset: number, value: unknown): boolean {
  const access = accessTo(tensor.type);
  const storage = usableStorageOf(tensor);
  if (access === null || storage === undefined || storage.guard !== null || tensor.layout[FLAGS] & READ_ONLY)
    return false;
  const isScalar = value instanceof Tensor && value.type === tensor.type && value.layout[NDIM] === 0;
  const item = isScalar ? readElement(value, value.layout[OFFSET]) : value;
  // A NaN would lose its payload on the way through a JavaScript number.
  if (!access.holds(item) || (isScalar && item !== item)) return false;
  return storeIn(storage, offset, tensor.itemsize, access, item);
}
