// An HTTP server for tests, on a free port of the loopback address.
const { once } = require('node:events');
const { createServer } = require('node:http');
const { extname } = require('node:path');

const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const TYPES = { '': 'text/html', '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };

/**
 * Serves `routes`, which maps a path to a string, to bytes, or to a function of the request and the response.
 * Every response has `headers`, and those for cross-origin isolation if `isolated`. Gives `{ url, close() }`.
 */
async function serve(routes, { isolated = false, headers = {} } = {}) {
  const server = createServer((request, response) => {
    const [path] = request.url.split('?');
    const common = { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream', ...(isolated && ISOLATION) };
    for (const [name, value] of Object.entries({ ...common, ...headers })) response.setHeader(name, value);
    const route = routes[path];
    if (typeof route === 'function') route(request, response);
    else if (route === undefined) response.writeHead(404).end();
    else response.end(route);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

module.exports = { ISOLATION, serve };
