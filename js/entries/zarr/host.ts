// What differs between Node and browsers.

export type Zarrita = typeof import('zarrita');

const { process: found } = globalThis as { process?: NodeJS.Process & { type?: string } };

/** Undefined in a browser, and in Electron's pages. */
export const node = found?.getBuiltinModule && found.type !== 'renderer' ? found : undefined;

/** Jest's jsdom hides fetch, TextDecoder and their relatives. */
export const globals = (): typeof globalThis =>
  node?.getBuiltinModule('vm').runInThisContext('globalThis') ?? globalThis;

/** Jest runs `import()` only with a flag, and zarrita cannot be required. So there Node's own loader is asked. */
function importPastJest(): Promise<Zarrita> {
  const vm = node!.getBuiltinModule('vm');
  const options = { filename: __filename, importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  return vm.runInThisContext("import('zarrita')", options);
}

/** zarrita is an ES module, so only `import()` serves callers of `require` too. */
export async function importZarrita(): Promise<Zarrita> {
  try {
    return await import('zarrita').catch((error: { code?: string }) => {
      if (!error.code?.startsWith('ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING')) throw error;
      return importPastJest();
    });
  } catch (cause) {
    throw new Error('it needs the package zarrita, which could not be imported: npm install zarrita', { cause });
  }
}
