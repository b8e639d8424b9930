// A store in a folder, in Node.
import { node } from './host';
import type { ByteRange, ZarrStore } from './types';

const fs = (): typeof import('node:fs/promises') => node!.getBuiltinModule('fs/promises');

function undefinedIfMissing(error: { code?: string }): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
  return undefined;
}

async function readRange(path: string, range: ByteRange): Promise<Uint8Array> {
  const file = await fs().open(path);
  try {
    const { size } = await file.stat();
    const [offset, length] =
      'offset' in range ? [range.offset, range.length] : [size - range.suffixLength, range.suffixLength];
    // Fewer bytes than were asked for show the caller that the file is cut short.
    if (offset < 0 || offset + length > size) return new Uint8Array(0);
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

export function folderStore(folder: string): ZarrStore & { foldersIn(key: string): Promise<string[]> } {
  return {
    get: (key) =>
      fs()
        .readFile(folder + key)
        .catch(undefinedIfMissing),
    getRange: (key, range) => readRange(folder + key, range).catch(undefinedIfMissing),
    async foldersIn(key) {
      const entries = await fs().readdir(folder + key, { withFileTypes: true });
      return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    },
  };
}
