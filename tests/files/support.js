const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const nd = require('ndwasm');
const { callPython, fromFile } = require('../oracle');

/** Python source in which `files` is the module files.py. */
const withFiles = (source) => `(lambda files: ${source})(${fromFile(join(__dirname, 'files.py'), '').slice(0, -1)})`;
/** The value of a Python expression, whose `args` are the further arguments. */
const python = (source, ...args) => callPython(withFiles(`lambda *args: ${source}`), ...args);
/** The .npy file of the array that a Python expression gives. */
const npyOf = (source) => python(`files.npy(${source})`);

const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** Checks dtype, shape and values against NumPy's reading of a file. */
function expectLikeFile(tensor, file) {
  const [ours, numpys] = python('[files.normal_file(file) for file in args]', nd.serializeNpy(tensor), file);
  expect(hex(ours)).toBe(hex(numpys));
}

/** Checks the class and the message of a failure, and that it leaves no tensor behind. */
async function expectRefusal(attempt, Class, pattern) {
  const before = nd.runtime().liveBytes;
  const error = await (async () => attempt())().then(
    () => new Error('It succeeded.'),
    (thrown) => thrown,
  );
  expect(`${error.name}: ${error.message}`).toMatch(pattern);
  expect(error.name).toBe(Class.name);
  expect(error).toBeInstanceOf(Class);
  expect(nd.runtime().liveBytes).toBeLessThanOrEqual(before);
  return error;
}

/** Gives `place(name, bytes)`, which names a file in a folder that goes after the tests, and writes any bytes to it. */
function temporaryFolder() {
  let folder;
  afterAll(() => folder && rmSync(folder, { recursive: true }));
  return (name, bytes) => {
    const path = join((folder ??= mkdtempSync(join(tmpdir(), 'ndwasm-files-'))), name);
    if (bytes) writeFileSync(path, bytes);
    return path;
  };
}

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** Everything that `write` sends to a stream. */
async function written(write) {
  const chunks = [];
  await write(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return Buffer.concat(chunks);
}

module.exports = { withFiles, python, npyOf, hex, expectLikeFile, expectRefusal, temporaryFolder, inChunks, written };
