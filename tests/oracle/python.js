// Synchronous calls to one Python process, server.py, which starts with the first of them.
//
// A message is two lengths, JSON, and a blob of bytes. What JSON lacks is an object tagged with `$`, whose `span` is
// its place in the blob.
const { execFileSync, spawn } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const nd = require('ndwasm');
const { NUMERIC } = require('./dtypes');

/** Values with this method choose how Python receives them. */
const toPython = Symbol('toPython');

const isComplex = (value) => Object.keys(value).sort().join() === 'im,re';
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));

function encode(value, attach) {
  if (value === undefined || value === null) return null;
  if (typeof value === 'bigint') return { $: 'int', text: String(value) };
  if (Object.is(value, -0)) return { $: 'float', text: '-0' };
  if (typeof value === 'number' && !Number.isSafeInteger(value)) return { $: 'float', text: String(value) };
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => encode(item, attach));
  if (value[toPython]) return value[toPython]();
  if (value instanceof nd.Tensor) {
    return NUMERIC.includes(value.dtype)
      ? { $: 'tensor', dtype: value.dtype, shape: value.shape, span: attach(value.tobytes()) }
      : { $: 'npy', span: attach(nd.serializeNpy(value)) };
  }
  if (ArrayBuffer.isView(value)) {
    return { $: 'bytes', span: attach(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) };
  }
  const fields = mapValues(value, (item) => encode(item, attach));
  return isComplex(value) ? { $: 'complex', ...fields } : fields;
}

function decode(value, blob) {
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => decode(item, blob));
  const bytes = value.$ && value.span && blob.slice(...value.span);
  switch (value.$) {
    case 'int':
      return BigInt(value.text);
    case 'float':
      return Number(value.text);
    case 'bytes':
      return bytes;
    case 'tensor':
      return nd.frombuffer(bytes, value.dtype).reshape(value.shape);
    case 'npy':
      return nd.parseNpy(bytes);
    default:
      return mapValues(value, (item) => decode(item, blob));
  }
}

/** A pipe whose ends block, which those of `spawn` do not. */
function openPipe() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'ndwasm-oracle-'));
  const path = join(folder, 'pipe');
  execFileSync('mkfifo', [path]);
  // Opening one end of a FIFO blocks until the other is open. Opening it for both first avoids that.
  const both = fs.openSync(path, 'r+');
  const ends = { read: fs.openSync(path, 'r'), write: fs.openSync(path, 'w') };
  fs.closeSync(both);
  fs.rmSync(folder, { recursive: true });
  return ends;
}

let server;

function start() {
  const python = process.env.NDWASM_PYTHON;
  if (!python) throw new Error('Run `npm test`, or set NDWASM_PYTHON to a Python that has NumPy 2 and ml_dtypes.');
  const [requests, replies] = [openPipe(), openPipe()];
  spawn(python, [join(__dirname, 'server.py')], {
    stdio: [requests.read, replies.write, 'inherit'],
    env: { ...process.env, OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' },
  })
    .on('error', (error) => console.error(`Could not run ${python}: ${error.message}`))
    .unref();
  fs.closeSync(requests.read);
  fs.closeSync(replies.write);
  return { requests: requests.write, replies: replies.read };
}

function stop() {
  if (server) Object.values(server).forEach((end) => fs.closeSync(end));
  server = undefined;
}

function read(length) {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length;) {
    const count = fs.readSync(server.replies, bytes, done, length - done, null);
    if (count === 0) throw new Error('The Python process ended before it replied.');
    done += count;
  }
  return bytes;
}

/** The message for some values. Equal messages mean equal values, bit for bit. */
function messageOf(values) {
  const chunks = [];
  let size = 0;
  const attach = (bytes) => {
    chunks.push(bytes);
    return [size, (size += bytes.length)];
  };
  const text = Buffer.from(JSON.stringify(encode(values, attach)));
  return Buffer.concat([new Uint8Array(Uint32Array.of(text.length, size).buffer), text, ...chunks]);
}

/** Runs a command of server.py, and gives a function that builds its reply anew on each call. */
const request = (...command) => send(messageOf(command));

function send(message) {
  server ??= start();
  for (let done = 0; done < message.length;) done += fs.writeSync(server.requests, message, done);

  const [json, blob] = Array.from(new Uint32Array(read(8).buffer), read);
  const reply = JSON.parse(Buffer.from(json).toString());
  if (reply.traceback) throw new Error(`The test's Python failed:\n${reply.traceback}`);
  return () => decode(reply.value, blob);
}

module.exports = { messageOf, request, send, stop, toPython, mapValues };
