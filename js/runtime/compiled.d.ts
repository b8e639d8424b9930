/** What Emscripten built. js/scripts/embed.mjs supplies this module to the bundler. */
declare module 'ndwasm:compiled' {
  /** The wasm module, deflated and then in base64. */
  export function packedWasm(): string;
  /** Where a plain copy is, unless the library has been bundled since. */
  export const wasmPath: string | undefined;
  export function unpack(packed: string): Uint8Array;
  /** The script that a worker runs. */
  export const workerScript: string;
  /** Emscripten's glue, given what it would otherwise look for among the globals. Returns the module's factory. */
  export function glue(
    process: unknown,
    require: unknown,
    Worker: unknown,
  ): (inputs: { wasmBinary: Uint8Array; wasmMemory: WebAssembly.Memory }) => unknown;
}
