// Compares real safetensors and pickled files with Python's reading of them: other-formats.mjs SAMPLES_FOLDER
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as nd from 'ndwasm';
import { tool } from '../../js/scripts/toolchain.mjs';

const PROGRAM = `
import json, sys, numpy as np, safetensors
path = sys.argv[1]
if path.endswith(".safetensors"):
    value = {name: [t["shape"], t["data"].hex()] for name, t in safetensors.deserialize(open(path, "rb").read())}
else:
    value = np.load(path, allow_pickle=True)
    value = dict(value) if path.endswith(".npz") else value
print(json.dumps(value, default=lambda a: a.tolist()))`;

const python = process.env.NDWASM_PYTHON ?? tool('python');
const asJson = (value) =>
  JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? Number(part) : part)));

function listed(value) {
  if (value instanceof nd.Tensor) return value.tolist();
  if (Array.isArray(value)) return value.map(listed);
  const isDict = typeof value === 'object' && value !== null;
  return isDict ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, listed(item)])) : value;
}

/** Each way of reading the file, in the form that the Python program prints. */
async function readings(path) {
  if (!path.endsWith('.safetensors')) return [asJson(listed(await nd.loadObject(path)))];
  const opened = await nd.openSafetensors(path);
  const byRanges = await Promise.all(opened.names.map(async (name) => [name, await opened.get(name)]));
  await opened.close();
  const spelled = ([name, tensor]) => [name, [tensor.shape, Buffer.from(tensor.tobytes()).toString('hex')]];
  return [byRanges, Object.entries(await nd.loadSafetensors(path))].map((pairs) =>
    Object.fromEntries(pairs.map(spelled)),
  );
}

const isWanted = (path) =>
  path.endsWith('.safetensors') || (/\.np[yz]$/.test(path) && readFileSync(path).includes("'|O'"));
const folder = process.argv[2];
const paths = readdirSync(folder, { recursive: true })
  .map((name) => join(folder, name))
  .filter(isWanted);
let failed = 0;
for (const path of paths) {
  const expected = JSON.parse(execFileSync(python, ['-c', PROGRAM, path], { maxBuffer: Infinity }));
  if ((await readings(path)).every((reading) => isDeepStrictEqual(reading, expected))) continue;
  console.log(`${path}: differs from Python's reading`);
  failed++;
}
console.log(`${paths.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || paths.length === 0 ? 1 : 0;
