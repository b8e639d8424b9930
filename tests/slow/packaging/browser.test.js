// The packed tarball in a page, through each bundler with its default settings and through none.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { readdirSync, readFileSync, statSync } = require('node:fs');
const { join, posix } = require('node:path');
const { buildSync } = require('esbuild');
const { findBrowsers, withNestedWorkers, withPage } = require('../../support/browsers');
const { ISOLATION, serve } = require('../../support/server');
const { dependency, job, OUTCOME, projectWithPackage } = require('./project');

const project = projectWithPackage();
const vite = dependency('vite/bin/vite.js');

const page = (script) => `<!doctype html><script type="module" src="${script}"></script>`;
const app = (source) => `import * as nd from '${source}'; globalThis.outcome = (${job})(nd);`;
const inWorker = (source) => `import * as nd from '${source}'; (${job})(nd).then((outcome) => postMessage(outcome));`;
const WORKER_APP = `
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  globalThis.outcome = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });`;

// Browsers ask for an icon.
const STRICT_POLICY =
  "default-src 'none'; img-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:";

/** Routes for the files in a folder of the project. */
function routesOf(name) {
  const folder = project.path(name);
  const files = readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
  return Object.fromEntries(files.map((file) => [`/${file}`, readFileSync(join(folder, file))]));
}

const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.close())));

async function host(routes, options = { isolated: true }) {
  const server = await serve(routes, options);
  servers.push(server);
  return server.url;
}

/** Hosts a built app under a strict policy, and gives the URL of its page. */
async function deploy(routes) {
  const headers = { 'Content-Security-Policy': STRICT_POLICY };
  return `${await host({ '/index.html': page('main.js'), ...routes }, { isolated: true, headers })}/index.html`;
}

async function viteBuild(folder) {
  const { stderr } = await project.node(vite, 'build', folder);
  expect(stderr).not.toMatch(/externalized|eval|resolve/i);
  return deploy(routesOf(`${folder}/dist`));
}

async function viteDev(folder) {
  // The headers are the app's own choice, for threads. Vite takes the next port if its first is in use.
  project.write({ 'isolated.mjs': `export default ${JSON.stringify({ server: { headers: ISOLATION } })};` });
  const args = [vite, folder, '--host=127.0.0.1', '--config=isolated.mjs'];
  const child = spawn(process.execPath, args, { cwd: project.folder, env: { ...process.env, NO_COLOR: '1' } });
  const exited = once(child, 'exit');
  servers.push({ close: () => child.kill() && exited });
  let output = '';
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => (output += text));
    child.stdout.on('data', (text) => {
      const url = /http:\/\/127\.0\.0\.1:\d+\//.exec((output += text));
      if (url) resolve(url[0]);
    });
    exited.then(() => reject(new Error(output)));
  });
}

async function webpack(folder) {
  const script = `
    require(${JSON.stringify(dependency('webpack'))})({ mode: 'production', entry: './main.js' }, (error, stats) => {
      if (error) throw error;
      const { errors, warnings } = stats.toJson();
      console.log(JSON.stringify([...errors, ...warnings].map(({ message }) => message)));
    });`;
  const { stdout } = await project.run(process.execPath, ['-e', script], { cwd: project.path(folder) });
  // Webpack remarks on any bundle above 244 kB.
  expect(JSON.parse(stdout).filter((message) => !/size limit|performance recommendations/.test(message))).toEqual([]);
  return deploy(routesOf(`${folder}/dist`));
}

function esbuild() {
  const options = { entryPoints: [project.path('page/main.js')], bundle: true, minify: true, write: false };
  const { outputFiles, warnings } = buildSync(options);
  expect(warnings).toEqual([]);
  return deploy({ '/main.js': outputFiles[0].text });
}

/** Hosts the package as a CDN does, where its bare name stands for the file that a field of package.json names. */
function hostOnCdn(field) {
  const files = routesOf('node_modules/ndwasm');
  const named = posix.join('/', JSON.parse(files['/package.json'])[field]);
  const headers = { 'Access-Control-Allow-Origin': '*', 'Cross-Origin-Resource-Policy': 'cross-origin' };
  return host(
    { ...files, '/ndwasm': (_, response) => response.writeHead(302, { Location: named }).end() },
    { headers },
  );
}

async function fromAnotherOrigin(routesFor, options, field = 'unpkg') {
  return host({ '/': page('main.js'), ...routesFor(await hostOnCdn(field)) }, options);
}

const plainPage = (cdn) => ({ '/main.js': app(`${cdn}/dist/index.mjs`) });
// In an isolated Worker, WebKit refuses a static import from a host that sends no Cross-Origin-Embedder-Policy.
const plainWorker = (cdn) => ({
  '/main.js': WORKER_APP,
  '/worker.js': `import('${cdn}/dist/index.mjs').then(${job}).then((outcome) => postMessage(outcome));`,
});

const classicPage = (cdn) => ({
  '/': `<!doctype html>
    <script>const before = Object.keys(window);</script>
    <script src="${cdn}/ndwasm" crossorigin></script>
    <script>
      const added = Object.keys(window).filter((name) => !before.includes(name));
      if (String(added) !== 'nd') throw new Error('The new globals are: ' + added);
      globalThis.outcome = (${job})(nd);
    </script>`,
});
const classicWorker = (cdn) => ({
  '/main.js': WORKER_APP.replace("type: 'module'", "type: 'classic'"),
  '/worker.js': `importScripts('${cdn}/ndwasm'); (${job})(nd).then((outcome) => postMessage(outcome));`,
});

/** Each gives the URL of a page that runs the job, and has the number of threads that it gets there. */
const WAYS = [
  ['vite dev', () => viteDev('page'), 2],
  ['vite dev, in a Worker', () => viteDev('worker'), 2],
  ['vite build', () => viteBuild('page'), 2],
  ['vite build, in a Worker', () => viteBuild('worker'), 2],
  ['webpack', () => webpack('page'), 2],
  ['webpack, in a Worker', () => webpack('worker'), 2],
  ['esbuild', esbuild, 2],
  ['a module from another origin', () => fromAnotherOrigin(plainPage), 2],
  ['a module from another origin, without isolation', () => fromAnotherOrigin(plainPage, {}), 1],
  ['a module from another origin, in a Worker', () => fromAnotherOrigin(plainWorker), 2],
  ['a module from another origin, in a Worker without isolation', () => fromAnotherOrigin(plainWorker, {}), 1],
  ['a classic script from a CDN', () => fromAnotherOrigin(classicPage), 2],
  ['a classic script from a CDN, without isolation', () => fromAnotherOrigin(classicPage, {}, 'jsdelivr'), 1],
  ['a classic script from a CDN, in a Worker', () => fromAnotherOrigin(classicWorker), 2],
];

beforeAll(() =>
  project.write({
    'page/index.html': page('./main.js'),
    'page/main.js': app('ndwasm'),
    'worker/index.html': page('./main.js'),
    'worker/main.js': WORKER_APP,
    'worker/worker.js': inWorker('ndwasm'),
    // Each is an app of its own, with its own cache of Vite's.
    'page/package.json': '{}',
    'worker/package.json': '{}',
  }),
);

const browsers = findBrowsers();
const running = new Map();
beforeAll(async () => {
  for (const { name, launch } of browsers) running.set(name, await launch());
});
afterAll(() => Promise.all([...running.values()].map((browser) => browser.close())));

describe.each(WAYS)('%s', (way, setUp, threads) => {
  const open = way.endsWith('in a Worker') ? withNestedWorkers : withPage;
  let url;
  test('builds and serves', async () => {
    url = await setUp();
    expect((await fetch(url)).status).toBe(200);
  });

  for (const { name } of browsers) {
    test(`runs in ${name}`, async () => {
      const outcome = await open(running.get(name), url, (tab) => tab.evaluate(() => globalThis.outcome));
      expect(outcome).toEqual({ ...OUTCOME, threads });
    });
  }
});
