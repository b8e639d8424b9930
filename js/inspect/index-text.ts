import * as nd from 'ndwasm';

export type IndexPart = number | string | null | number[] | boolean[];

const INTEGER = /^[+-]?\d+$/;
const SLICE = /^([+-]?\d+)?\s*:\s*([+-]?\d+)?\s*(:\s*([+-]?\d+)?)?$/;
// A comma that is not inside a list.
const SEPARATOR = /,(?![^[]*\])/;

function itemsOf(text: string): string[] {
  const items = text.split(SEPARATOR).map((item) => item.trim());
  return items.at(-1) === '' ? items.slice(0, -1) : items;
}

function parsePart(text: string): IndexPart {
  if (INTEGER.test(text)) return Number(text);
  if (text === '...' || SLICE.test(text)) return text;
  if (/^(None|null|(np\.)?newaxis)$/.test(text)) return null;
  if (/^\[.*\]$/.test(text)) {
    const items = itemsOf(text.slice(1, -1));
    if (items.every((item) => INTEGER.test(item))) return items.map(Number);
    if (items.every((item) => /^(true|false)$/i.test(item))) return items.map((item) => /true/i.test(item));
  }
  throw new nd.IndexError(
    `'${text}' is not an index: use a number, a slice such as 10:50 or ::2, a list such as [0, 3], ... or None`,
  );
}

/** Reads what stands between the brackets of a NumPy index, such as `::2, 10:50, 0`. */
export function parseIndex(text: string): IndexPart[] {
  // No list holds a slice, so brackets around one are those of the index itself.
  const bracketed = /^\[([^[\]]*(?::|\.\.\.)[^[\]]*)\]$/.exec(text.trim());
  return itemsOf(bracketed ? bracketed[1] : text).map(parsePart);
}
