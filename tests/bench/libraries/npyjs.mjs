import { load, parse } from 'npyjs';

const files = globalThis.process?.getBuiltinModule('fs/promises');

export function start() {
  return {
    ops: { load: async (file) => (files ? parse((await files.readFile(file)).buffer) : load(file)) },
    dtypes: ['float32'],
    read: (result) => result.data,
    free() {},
  };
}
