// The static build, in a subfolder of a host that sends no special headers, and the files that are opened in it.
const { once } = require('node:events');
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { ranged } = require('../../files/routes');
const { callPython, fromFile } = require('../../oracle');
const { serve } = require('../../support/server');
const { root, useFixtures } = require('../../tools/support');

const built = join(root, '.build', 'site');

function routesOfBuild() {
  const files = readdirSync(built, { recursive: true }).filter((path) => path.includes('.'));
  return files.map((file) => {
    const type = { css: 'text/css', svg: 'image/svg+xml' }[file.split('.')[1]];
    const body = readFileSync(join(built, file));
    return [`/viewer/${file}`, type ? (_, response) => response.setHeader('Content-Type', type).end(body) : body];
  });
}

function useSite() {
  const { folder, numpy } = useFixtures();
  const bytesOf = (name) => readFileSync(join(folder, name));
  const routes = {};
  let host;
  beforeAll(async () => {
    callPython(fromFile(join(__dirname, 'fixtures.py'), 'write'), folder);
    Object.assign(routes, Object.fromEntries(routesOfBuild()), { '/viewer/scalar.npy': bytesOf('scalar.npy') });
    host = await serve(routes);
  });
  afterAll(() => host?.close());

  /** Serves a file, by default whole and without ranges, and gives its URL. */
  function offer(name, route = bytesOf(name)) {
    routes[`/${name}`] = route;
    return `${host.url}/${name}`;
  }

  return {
    built,
    folder,
    numpy,
    bytesOf,
    offer,
    link: (query) => `${host.url}/viewer/index.html?${query}`,
    /** What the readout says of an element of a file. */
    readoutOf: (name, index) => `[${index}] = ${numpy(name, `str(a[${index}])`)}`,
    /** The bytes that NumPy saves for an expression of a file's array. */
    savedFrom: (name, expression) => [...numpy(name, `npy_bytes(${expression})`)],
    /** Serves ranges of a file, and counts the `requests`. One waits for `letThrough` if `isHeld(start)`. */
    offerHeld(name, isHeld) {
      const file = { bytes: bytesOf(name), requests: 0 };
      const gate = new Promise((resolve) => (file.letThrough = resolve));
      const answer = ranged(file);
      file.url = offer(name, async (request, response) => {
        if (isHeld(Number(/\d+/.exec(request.headers.range)))) await gate;
        answer(request, response);
      });
      return file;
    },
    /** Gives a URL that sends half of a file, and a promise that the browser has hung up. */
    offerStalling(name) {
      const bytes = bytesOf(name);
      let url;
      const hungUp = new Promise((resolve) => {
        url = offer(name, (_, response) => {
          response.writeHead(200, { 'Content-Length': bytes.length }).write(bytes.subarray(0, bytes.length >> 1));
          resolve(once(response, 'close'));
        });
      });
      return { url, hungUp };
    },
  };
}

module.exports = { useSite };
