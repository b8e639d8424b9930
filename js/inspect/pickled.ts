// Turns the nested values of a pickle into a flat list of named tensors.
import * as nd from 'ndwasm';

const MOST_MEMBERS = 100_000;
const DEEPEST = 100;
/** A pickle can refer to one list many times, so the elements are counted as well as the members. */
const MOST_ELEMENTS = 2 ** 25;

type Container = Exclude<
  nd.PickleValue,
  null | boolean | number | bigint | string | nd.Complex | Uint8Array | nd.Tensor
>;

/** Dicts have no prototype, so a plain object is a complex number or the fields of a record. */
const isComplex = (value: unknown): value is nd.Complex =>
  value !== null &&
  typeof value === 'object' &&
  Object.getPrototypeOf(value) === Object.prototype &&
  Object.entries(value)
    .map(([key, part]) => `${key} ${typeof part}`)
    .join() === 're number,im number';

function isContainer(value: nd.PickleValue): value is Container {
  return (
    typeof value === 'object' &&
    value !== null &&
    !(value instanceof nd.Tensor || value instanceof Uint8Array || isComplex(value))
  );
}

function childrenOf(value: Container): [string, nd.PickleValue][] {
  if (value instanceof Map)
    return [...value].map(([key, item], i) => [isContainer(key) || isComplex(key) ? `#${i}` : String(key), item]);
  if (value instanceof Set || Array.isArray(value)) return [...value].map((item, i) => [String(i), item]);
  const entries = Object.entries(value) as [string, nd.PickleValue][];
  return value instanceof nd.PickledObject
    ? entries.filter(([, part]) => part !== null && !(Array.isArray(part) && part.length === 0))
    : entries;
}

/** What has no dtype becomes its text in Python. */
function tensorOf(value: Exclude<nd.PickleValue, Container>): nd.Tensor {
  if (value instanceof nd.Tensor) return value;
  if (value === null) return nd.array('None');
  return nd.array(typeof value === 'bigint' && BigInt.asIntN(64, value) !== value ? String(value) : value);
}

/** Whether the items make a vector that loses nothing. */
function isVector(items: nd.PickleValue[]): items is number[] {
  const kind = typeof items[0];
  return ['number', 'boolean', 'string', 'undefined'].includes(kind) && items.every((item) => typeof item === kind);
}

/** A member's name is the keys that lead to it, after `root`, joined by dots. */
export function flatten(top: nd.PickleValue, root: string): Map<string, nd.Tensor> {
  const members = new Map<string, nd.Tensor>();
  const enclosing = new Map<Container, string>();
  let elements = 0;
  const add = (name: string, values: nd.Tensor): void =>
    void members.set(members.has(name) ? `${name}#${members.size}` : name, values);
  const visit = (value: nd.PickleValue, name: string): void => {
    elements +=
      name.length +
      (Array.isArray(value) || typeof value === 'string' || value instanceof Uint8Array ? value.length : 0);
    if (members.size === MOST_MEMBERS || enclosing.size > DEEPEST || elements > MOST_ELEMENTS) {
      throw new Error('the pickle has too many values, or nests too deeply, to list: read it with loadObject');
    }
    if (!isContainer(value)) return add(name, tensorOf(value));
    if (enclosing.has(value)) return add(name, nd.array(`(refers back to ${enclosing.get(value) || 'the whole'})`));
    if (Array.isArray(value) && isVector(value)) return add(name, nd.array(value));
    const children = childrenOf(value);
    if (children.length === 0) return add(name, nd.array('{}'));
    enclosing.set(value, name);
    for (const [key, child] of children) visit(child, name ? `${name}.${key}` : key);
    enclosing.delete(value);
  };
  visit(top, root);
  return members;
}
