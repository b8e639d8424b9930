// Ships inside the library, where it undoes the packing of embed.mjs on hosts without Node's zlib.
import { inflateSync } from 'fflate';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** An AudioWorklet has no `atob`. Padding decodes to zeros, which `inflateSync` ignores after the end of the stream. */
function fromBase64(text) {
  const values = new Uint8Array(128);
  for (let i = 0; i < DIGITS.length; i++) values[DIGITS.charCodeAt(i)] = i;
  const bytes = new Uint8Array((text.length / 4) * 3);
  for (let from = 0, to = 0; from < text.length;) {
    let group = 0;
    for (let i = 0; i < 4; i++) group = (group << 6) | values[text.charCodeAt(from++)];
    bytes[to++] = group >> 16;
    bytes[to++] = group >> 8;
    bytes[to++] = group;
  }
  return bytes;
}

export const unpack = (text) => inflateSync(fromBase64(text));
