// Wording that the command line, the matchers and the viewer share.

// Control characters, line separators, and the marks that reorder the text around them.
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];

/** Makes text from a file safe to show. The escapes are also JSON's. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export const formatShape = (shape: readonly number[]): string => `[${shape.join(', ')}]`;

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export function formatNumber(value: number, digits = 6): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  const rounded = Number(value.toPrecision(digits));
  const magnitude = Math.abs(rounded);
  const isPlain = magnitude === 0 || (magnitude >= 1e-4 && magnitude < 10 ** Math.max(digits, 6));
  return isPlain ? String(rounded) : value.toExponential(digits - 1).replace(/\.?0*e/, 'e');
}

/** The digits that show a change of `gap` in numbers of this magnitude, and at least `fewest`. */
export function digitsFor(magnitude: number, gap: number, fewest: number): number {
  const digits = Math.ceil(Math.log10(Math.abs(magnitude) / gap)) + 2;
  return Number.isFinite(digits) ? Math.min(17, Math.max(fewest, digits)) : fewest;
}

export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(rounded, 1)) / 3));
  return `${formatNumber(rounded / 1000 ** power, 3)} ${BYTE_UNITS[power]}`;
}

/** An error's message on one line, without the name of the library function that it starts with, or the file's `name`. */
export function explain(error: unknown, name?: string): string {
  const message = error instanceof Error ? error.message : String(error);
  const rest = message.replace(/^((open|load|save)\w*|get|field|astype|toString|evaluate): /, '');
  return printable(name && rest.startsWith(`${name}: `) ? rest.slice(name.length + 2) : rest);
}
