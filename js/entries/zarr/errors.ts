import { FormatError } from 'ndwasm';

const LONGEST_QUOTE = 200;

/** Makes text that may come from a store safe for a terminal. */
export function printable(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return short.replace(/\p{C}/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);
}

export const quote = (value: unknown): string => printable(JSON.stringify(value) ?? 'nothing');

export function refuse(fault: string): never {
  throw new FormatError(fault);
}

/** An error's message, with that of its cause: fetch and zarrita say little themselves. */
export function reasonOf(error: unknown): string {
  const { message = String(error), cause } = Object(error) as Partial<Error>;
  return printable(cause === undefined ? message : `${message} (${(Object(cause) as Error).message ?? cause})`);
}

/** A failure of the network, the file system or the caller's store. */
export class StoreError extends Error {}

/** An error with another message. Its `status`, and a `code` such as 'EACCES', stay. */
export function restated(
  error: unknown,
  Class: new (message: string, options: object) => Error,
  message: string,
): Error {
  const { status, code } = Object(error) as { status?: unknown; code?: unknown };
  const details = { ...(typeof status === 'number' && { status }), ...(typeof code === 'string' && { code }) };
  return Object.assign(new Class(message, { cause: error }), details);
}

/** Puts the label in front of the message of a failure. */
export function labelled<R>(label: string, work: Promise<R>): Promise<R> {
  return work.catch((error: Error) => {
    throw restated(error, error.constructor as ErrorConstructor, `${label}: ${error.message}`);
  });
}
