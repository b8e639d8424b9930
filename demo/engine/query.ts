// Makes sense of the text in the box: an index, or an expression on `a`.
import { type IndexPart, parseIndex } from '../../js/inspect/index-text';
import { type Header, partsOf } from '../../js/inspect/storage';
import { formatBytes } from '../../js/inspect/text';
import { clamp } from '../numbers';
import type { Request } from '../protocol';

export interface Formula {
  text: string;
  /** What to read for each variable, and how the user wrote that. */
  inputs: { name: string; index: IndexPart[]; written: string }[];
}

export type Query = { index: IndexPart[]; part?: number } | Formula;

const WHOLE = ['...'];
/** The array is copied for the calculator, which needs room for results as well. */
const LARGEST_INPUT = 2 ** 30;
const NAME = /(?<![\w.'"])a(?![\w'"])/;
const SUBSCRIPT = new RegExp(`${NAME.source}\\s*\\[((?:[^[\\]]|\\[[^[\\]]*\\])+)\\]`, 'g');

function asIndex(text: string): IndexPart[] | undefined {
  try {
    return parseIndex(text);
  } catch {
    return undefined;
  }
}

/** Of an array that is read in parts, each `a[index]` becomes a variable, so that only those elements are read. */
function formulaOf(typed: string, stored: Header): Formula {
  const inputs: Formula['inputs'] = [];
  const toVariable = (written: string, inside: string): string => {
    const index = asIndex(inside);
    if (!index) return written;
    // With the same length, the mark in an error stays under the right place.
    const name = `a_${inputs.length}`.padEnd(written.length, '_');
    inputs.push({ name, index, written });
    return name;
  };
  const text = partsOf(stored).count > 1 ? typed.replace(SUBSCRIPT, toVariable) : typed;
  if (!NAME.test(text)) return { text, inputs };
  if (stored.nbytes > LARGEST_INPUT) {
    throw new Error(
      `${formatBytes(stored.nbytes)} is too much to compute on at once. Give each a an index, as in a[0]`,
    );
  }
  return { text, inputs: [...inputs, { name: 'a', index: WHOLE, written: 'a' }] };
}

export function queryOf({ index: text, part: wanted = 0 }: Request, stored: Header): Query {
  if (!text) {
    const { count, at } = partsOf(stored);
    const part = clamp(Math.floor(wanted), 0, count - 1);
    return { index: at(part), part: count > 1 ? part : undefined };
  }
  if (!NAME.test(text) && !text.includes('(')) return { index: parseIndex(text) };
  // A subscript alone is an index too, and keeps the file's positions.
  const [subscript] = text.matchAll(SUBSCRIPT);
  const index = subscript?.[0] === text ? asIndex(subscript[1]) : undefined;
  return index ? { index } : formulaOf(text, stored);
}
