// Errors that show the text of an expression, with a mark under the place.
import { type ErrorClass, fail } from '../runtime/failure';

/** The most characters shown on each side of the mark. */
const CONTEXT = 60;

function marked(text: string, at: number): string {
  const before = text.slice(0, at).split('\n').at(-1)!.trimStart();
  const [after] = text.slice(at).split('\n');
  const left = before.length > CONTEXT ? `...${before.slice(-CONTEXT)}` : before;
  const right = after.length > CONTEXT ? `${after.slice(0, CONTEXT)}...` : after;
  // A control character could steer a terminal, and a tab would shift the mark.
  return `\n    ${(left + right).replace(/\p{C}/gu, ' ').trimEnd()}\n    ${' '.repeat([...left].length)}^`;
}

export function failSyntax(problem: string, text: string, at: number): never {
  return fail(SyntaxError, problem + marked(text, at));
}

/** A new error of the same class, since Node prints the stack, which keeps the message that an error was made with. */
export function withMark(error: unknown, text: string, at: number): unknown {
  return error instanceof Error ? new (error.constructor as ErrorClass)(error.message + marked(text, at)) : error;
}
