// Finds the functions in the table of cpp/bindings/exports.h.
import { frame, NUMBER } from './frame';
import { wasm } from './module';

/** A C++ function, and its parameters as its signature gives them. */
export interface Export {
  name: string;
  address: number;
  /** Whether it is a row of the ufunc tables. */
  isUfunc: boolean;
  /** What it costs to compute a result again, in additions for each element. 0 if the call must not be repeated. */
  passes: number;
  names: string[];
  /** Undefined for a required parameter. */
  defaults: unknown[];
  /** How many levels of an array stay lists, for each parameter. Deeper ones become a tensor. */
  listDepths: number[];
  /** The parameter that takes the remaining arguments, or -1. */
  rest: number;
  /** The parameter that receives the result, or -1. */
  out: number;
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
  const [address, signature, depths, passes] = ask(lookup, name) as [number, string, string, number];
  const list = signature.slice(signature.indexOf('(') + 1, -1);
  const parameters = list === '' ? [] : list.split(', ').map((parameter) => parameter.split('='));
  const names = parameters.map(([label]) => label.replace('*', ''));
  return {
    name,
    address,
    isUfunc: signature.startsWith('('),
    passes,
    names,
    defaults: parameters.map(([, fallback]) => (fallback === undefined ? undefined : JSON.parse(fallback))),
    listDepths: Array.from(depths, Number),
    rest: parameters.findIndex(([label]) => label.startsWith('*')),
    out: names.indexOf('out'),
    written: passes === 0 ? -1 : name === 'set' ? 0 : names.indexOf('out'),
  };
}
