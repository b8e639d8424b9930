// The ways in which the versions of Python pickle strings and bytes.
import { hostGlobals } from '../../runtime/host';
import { latin1Bytes } from '../stand-in-header';
import { Note, OldString, type Value } from './machine';

/** One character for each byte. The decoder that is called 'latin1' would give Windows-1252. */
export function latin1Text(bytes: Uint8Array): string {
  return new (hostGlobals().TextDecoder)('utf-16le').decode(new Uint16Array(bytes));
}

/** Python 2's strings are read as `np.load(encoding='latin1')` reads them. */
export function textIn(value: Value | undefined): string | undefined {
  if (value instanceof OldString) return (value.text ??= latin1Text(value.bytes));
  return typeof value === 'string' ? value : undefined;
}

/** The contents of bytes or a bytearray, which may be a view of the pickle. Protocol 2 spells them as a call. */
export function bytesIn(value: Value | undefined): Uint8Array | undefined {
  if (value instanceof Uint8Array) return value;
  if (value instanceof OldString) return value.bytes;
  if (!(value instanceof Note) || !value.args) return undefined;
  if (!['_codecs.encode', 'builtins.bytes', 'builtins.bytearray'].includes(value.name)) return undefined;
  const [content = new Uint8Array(0), encoding] = value.args;
  if (encoding === undefined)
    return content instanceof Note && content.args?.length === 1 ? undefined : bytesIn(content);
  return typeof content === 'string' && /^latin-?1$/.test(textIn(encoding) ?? '') ? latin1Bytes(content) : undefined;
}
