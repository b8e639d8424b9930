// Ways in which a server can send a file, for tests/support/server.js.
const { existsSync, readFileSync, statSync } = require('node:fs');
const { gzipSync } = require('node:zlib');
const parseRange = require('range-parser');

/**
 * Serves `file.bytes` with Range support, and counts `requests` and `sent` bytes in `file`. It may also have `headers`,
 * `ignoresRange`, and `most` bytes to send for a range.
 */
const ranged = (file) => (request, response) => {
  const { bytes, headers, ignoresRange, most = Infinity } = file;
  const ranges = request.headers.range && !ignoresRange && parseRange(bytes.length, request.headers.range);
  file.requests = (file.requests ?? 0) + 1;
  if (ranges === -1) return response.writeHead(416, { 'Content-Range': `bytes */${bytes.length}`, ...headers }).end();
  const [{ start, end }] = ranges || [{ start: 0, end: bytes.length - 1 }];
  const body = bytes.subarray(start, Math.min(end + 1, start + most));
  if (ranges) response.setHeader('Content-Range', `bytes ${start}-${start + body.length - 1}/${bytes.length}`);
  if (request.method !== 'HEAD') file.sent = (file.sent ?? 0) + body.length;
  response.writeHead(ranges ? 206 : 200, { 'Content-Length': body.length, ...headers }).end(body);
};

const gzipped = (bytes, headers) => (request, response) => {
  const body = gzipSync(bytes);
  response.writeHead(200, { 'Content-Encoding': 'gzip', 'Content-Length': body.length, ...headers }).end(body);
};

/** Without Content-Length, and with the header in two writes. */
const chunked = (bytes) => (request, response) => {
  response.write(bytes.subarray(0, 7), () => response.end(bytes.subarray(7)));
};

/** Sends half, and then drops the connection or leaves it waiting. */
const halfOf = (bytes, then) => (request, response) => {
  response.writeHead(200, { 'Content-Length': bytes.length });
  response.write(bytes.subarray(0, bytes.length / 2), () => then(response));
};

/** Makes a route send only the first `count` bytes of its body, and then drop the connection. */
const cutAfter = (count, route) => (request, response) => {
  response.end = (body) => response.write(body.subarray(0, count), () => response.socket?.end());
  route(request, response);
};

const status = (code, headers) => (request, response) => response.writeHead(code, headers).end();

/** Drops the connection without an answer. */
const hangUp = (request) => request.socket.destroy();

/** Answers with one route after another, and then always with the last. `requests` has what it was asked. */
function inTurn(...routes) {
  const route = (request, response) => {
    const turn = route.requests.push({ ...request.headers, method: request.method, at: Date.now() });
    routes[Math.min(turn, routes.length) - 1](request, response);
  };
  return Object.assign(route, { requests: [] });
}

/** All the routes of a server for the files in a folder. The path of each request is added to `asked`. */
function routesOfFolder(folder, asked = []) {
  const routeFor = (path) => (request, response) => {
    asked.push(path);
    const file = folder + decodeURIComponent(path);
    const isFile = existsSync(file) && statSync(file).isFile();
    (isFile ? ranged({ bytes: readFileSync(file) }) : status(404))(request, response);
  };
  return new Proxy({}, { get: (added, path) => added[path] ?? routeFor(path) });
}

module.exports = {
  routesOfFolder,
  cutAfter,
  status,
  hangUp,
  inTurn,
  ranged,
  gzipped,
  chunked,
  cut: (bytes) => halfOf(bytes, (response) => response.socket.end()),
  halfOf,
};
