// Works around a fault in the wasm interpreter of JavaScriptCore (Safari, Bun). It looks for the handler of an
// exception from `call_indirect` as if the next instruction had thrown it, so where that one begins or ends a `try`,
// the wrong destructors run. A `nop` after every such call keeps the next instruction under the same handler.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { tool } from './toolchain.mjs';

const FEATURES = { exceptions: true, simd: true, threads: true };

/** Copies a wasm file, with a `nop` after each indirect call. It must come after wasm-opt, which would remove them. */
export async function padIndirectCalls(from, to) {
  // A dynamic import, since wabt may only just have been installed.
  const { default: loadWabt } = await import('wabt');
  const wabt = await loadWabt();
  // wabt reads all of the underlying buffer, which a small Buffer shares with others.
  const bytes = new Uint8Array(readFileSync(from));
  const text = wabt.readWasm(bytes, { ...FEATURES, readDebugNames: true }).toText({});
  const padded = wabt.parseWat(from, text.replace(/^ *call_indirect .*?\(type \S+?\)/gm, '$& nop'), FEATURES);
  // A build for profiling keeps the names of its functions.
  const hasNames = text.includes('\n  (func $');
  writeFileSync(to, padded.toBinary({ write_debug_names: hasNames }).buffer);
}

/** Throws unless a `nop` follows each indirect call. It reads the file with LLVM, which shares no code with wabt. */
export function checkIndirectCalls(file) {
  const options = { encoding: 'utf8', maxBuffer: Infinity };
  const listing = execFileSync(tool('llvm-objdump'), ['--disassemble', '--no-show-raw-insn', file], options);
  const calls = [...listing.matchAll(/^ *(\w+):\s+call_indirect\b.*\n(?= *\w+:\s+(\S+))/gm)];
  if (calls.length === 0) throw new Error(`The listing of ${file} shows no indirect call, so it cannot be checked`);
  const unsafe = calls.filter(([, , next]) => next !== 'nop').map(([, offset, next]) => `${next} after 0x${offset}`);
  if (unsafe.length > 0) {
    throw new Error(`${file} has ${unsafe.length} indirect calls with no nop after them, such as ${unsafe[0]}`);
  }
}
