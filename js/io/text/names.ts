// Makes names for the fields of a record from those in a file.
import type { GenfromtxtOptions } from './types';

const PUNCTUATION = "~!@#$%^&*()-=+\\|]}[{';: /?.>,<";

/** A name that comes again gets _1, _2 and so on. */
function numberRepeats(names: string[]): string[] {
  const taken = new Set(names);
  const repeats = new Map<string, number>();
  return names.map((name) => {
    let count = repeats.get(name) ?? 0;
    while (count > 0 && taken.has(`${name}_${count}`)) count++;
    repeats.set(name, count + 1);
    const unique = count > 0 ? `${name}_${count}` : name;
    taken.add(unique);
    return unique;
  });
}

/** For loadTable, names stay as they are written. An empty one is `f` and the column's number. */
export function tableNames(names: readonly string[], width: number): string[] {
  return numberRepeats(Array.from({ length: width }, (_, i) => names[i]?.trim() || `f${i}`));
}

/** For genfromtxt, by NumPy's rules. */
export function numpyNames(names: readonly string[], options: GenfromtxtOptions): string[] {
  const { caseSensitive, replaceSpace = '_', deletechars, defaultfmt, excludelist } = options;
  const reserved = ['return', 'file', 'print', ...(excludelist ?? [])];
  const deleted = new Set(`${deletechars ?? PUNCTUATION}"`);
  const given = new Set(names);
  let unnamed = 0;
  const nextDefault = (): string => {
    const pattern = defaultfmt ?? 'f%i';
    const name = pattern.replace(/%(0?)(\d{0,2})[dis]/, (_, zero: string, width: string) =>
      String(unnamed++).padStart(Number(width), zero || ' '),
    );
    return given.has(name) && name !== pattern ? nextDefault() : name;
  };
  const clean = (written: string): string => {
    const cased =
      caseSensitive === 'lower'
        ? written.toLowerCase()
        : [false, 'upper'].includes(caseSensitive!)
          ? written.toUpperCase()
          : written;
    const joined = cased
      .trim()
      .split(' ')
      .join(replaceSpace || ' ');
    const name = [...joined].filter((character) => !deleted.has(character)).join('');
    return name === '' ? nextDefault() : reserved.includes(name) ? `${name}_` : name;
  };
  return numberRepeats(names.map(clean));
}
