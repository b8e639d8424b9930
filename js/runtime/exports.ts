// Finds the functions in the table of cpp/bindings/exports.h.
import { frame, NUMBER } from './frame';
import { wasm } from './module';

/** A C++ function, and its parameters as its signature gives them. */
export interface Export {
  name: string;
  address: number;
  /** Whether a result may be dropped, and the call made again if it is used. */
  isRepeatable: boolean;
  names: string[];
  /** Undefined for a required parameter. */
  defaults: unknown[];
  /** How many levels of an array stay lists, for each parameter. Deeper ones become a tensor. */
  listDepths: number[];
  /** The parameter that takes the remaining arguments, or -1. */
  rest: number;
  /** The parameter that receives the result, or -1. */
  out: number;
  /** Whether it writes to its first parameter. */
  isInPlace: boolean;
  /** The parameter that a repeatable call writes to, or -1. */
  written: number;
}

/** Calls an export that takes one name or number, and returns no tensor. */
export function ask(address: number, argument: string | number): unknown {
  const start = frame.position;
  try {
    if (typeof argument === 'string') frame.writeString(argument);
    else frame.writePair(NUMBER, argument);
    frame.invoke(address, start);
    return frame.read();
  } finally {
    frame.position = start;
  }
}

const lookup = wasm.lookupFunction() >>> 0;

export function findExport(name: string): Export {
  const [address, signature, depths, isRepeatable] = ask(lookup, name) as [number, string, string, boolean];
  const list = signature.slice(signature.indexOf('(') + 1, -1);
  const parameters = list === '' ? [] : list.split(', ').map((parameter) => parameter.split('='));
  const names = parameters.map(([label]) => label.replace(/^[*&]/, ''));
  const isInPlace = list.startsWith('&');
  return {
    name,
    address,
    isRepeatable,
    names,
    defaults: parameters.map(([, fallback]) => (fallback === undefined ? undefined : JSON.parse(fallback))),
    listDepths: Array.from(depths, Number),
    rest: parameters.findIndex(([label]) => label.startsWith('*')),
    out: names.indexOf('out'),
    isInPlace,
    written: !isRepeatable ? -1 : isInPlace ? 0 : names.indexOf('out'),
  };
}
