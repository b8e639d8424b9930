// Cuts the text of an expression into Python's tokens.
import { failSyntax } from './marks';
import type { Value } from './values';

/** Stands in the text for each value of a template. */
export const PLACEHOLDER = '${}';

export interface Token {
  /** As it is written, and empty at the end. */
  text: string;
  at: number;
  isName: boolean;
  /** The value of a number or a string. */
  value?: Value;
}

const DIGITS = String.raw`\d(?:_?\d)*`;
const NUMBER = String.raw`0[xob](?:_?[\da-f])+|(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[+-]?${DIGITS})?j?`;
const STRING = String.raw`'(?:[^'\\\n]|\\[^])*'|"(?:[^"\\\n]|\\[^])*"`;
const NAME = String.raw`[\p{ID_Start}_]\p{ID_Continue}*`;
// JavaScript's own operators are among these, so that the parser can name Python's.
const SIGN = String.raw`\$\{\}|\.\.\.|&&|\|\||[=!]==|(?:\*\*|//|<<|>>|[-+*/%@&|^<>=!])=?|[^]|$`;
const TOKEN = String.raw`(?:\s|\\\n|#.*)*((${NUMBER})|(${STRING})|(${NAME})|${SIGN})`;

/** Undefined if Python would not accept it. */
function numberOf(written: string): Value | undefined {
  const digits = written.replaceAll('_', '').toLowerCase();
  if (/^(0+|[1-9]\d*|0x.*|0o[0-7]+|0b[01]+)$/.test(digits)) return BigInt(digits);
  if (/^(0[ob]|\d+$)/.test(digits)) return undefined;
  return digits.endsWith('j') ? { re: 0, im: parseFloat(digits) } : Number(digits);
}

const ESCAPES = '\n\\\'"abfnrtv';
const ESCAPED = ['', ...'\\\'"\x07\b\f\n\r\t\v'];

/** Undefined if an escape is incomplete, or names a character. */
function stringOf(written: string): string | undefined {
  let isValid = true;
  const unescape = (whole: string, escape: string): string => {
    const code = /\d/.test(escape[0]) ? parseInt(escape, 8) : parseInt(escape.slice(1), 16);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    if (/[xuUN]/.test(escape[0])) isValid = false;
    return ESCAPED[ESCAPES.indexOf(escape)] ?? whole;
  };
  const text = written.slice(1, -1).replace(/\\([0-7]{1,3}|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|[^])/gu, unescape);
  return isValid ? text : undefined;
}

export function tokensOf(source: string): Token[] {
  const pattern = new RegExp(TOKEN, 'iuy');
  const tokens: Token[] = [];
  while (tokens.at(-1)?.text !== '') {
    const [, text, number, string, name] = pattern.exec(source)!;
    const at = pattern.lastIndex - text.length;
    if (text === '"' || text === "'") failSyntax('the string does not end', source, at);
    const value = number ? numberOf(number) : string ? stringOf(string) : undefined;
    if ((number || string) && value === undefined) failSyntax(`invalid ${number ? 'number' : 'escape'}`, source, at);
    tokens.push({ text, at, isName: name !== undefined, value });
  }
  return tokens;
}
