// Other formats describe an array by the .npy header that it would have. C++ then checks, indexes and decodes it as
// it does for a .npy file.

/** `descr` is a Python literal in ASCII. Besides NumPy's type strings it may hold the name of any dtype of ours. */
export function standInHeader(descr: string, shape: readonly number[], isFortran = false): Uint8Array {
  const text = `{'descr':${descr},'fortran_order':${isFortran ? 'True' : 'False'},'shape':[${shape}]}`;
  const start = '\x93NUMPY\x02\x00';
  const header = latin1Bytes(`${start}size${text}`);
  new DataView(header.buffer).setUint32(start.length, text.length, true);
  return header;
}

/** A Python string literal in ASCII. */
export function quoted(text: string): string {
  return `'${text.replace(/[^ -~]|['\\]/gu, (c) => `\\U${c.codePointAt(0)!.toString(16).padStart(8, '0')}`)}'`;
}

/** One byte for each character. */
export function latin1Bytes(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
