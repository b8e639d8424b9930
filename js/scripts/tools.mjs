// Bundles what stands on the library: the command line, the Jest entry and the viewer. None holds a copy of it.
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildFolder, root } from './shell.mjs';

const dist = join(root, 'dist');
const viewer = join(dist, 'viewer');
const samplesScript = join(buildFolder, 'samples.cjs');

const libraryAt = (path) => ({
  name: 'library',
  setup: (build) => build.onResolve({ filter: /^ndwasm$/ }, () => ({ path, external: true })),
});

/** Needs dist/index.mjs. Also leaves the viewer, with the library and the samples, in .build/site for any static host. */
export async function buildTools() {
  const { build } = await import('esbuild');
  const common = { absWorkingDir: root, bundle: true, logLevel: 'warning' };
  rmSync(viewer, { recursive: true, force: true });
  await Promise.all([
    build({
      ...common,
      entryPoints: { cli: 'js/cli/main.ts', jest: 'js/jest/index.ts' },
      outdir: dist,
      platform: 'node',
      target: 'node20',
      plugins: [libraryAt('./index.js')],
    }),
    build({
      ...common,
      entryPoints: [
        { in: 'demo/page.tsx', out: 'page' },
        { in: 'demo/page.css', out: 'page' },
        { in: 'demo/engine/worker.ts', out: 'worker' },
        { in: 'demo/engine/calculator.ts', out: 'calculator' },
      ],
      outdir: viewer,
      format: 'esm',
      target: 'es2022',
      minify: true,
      plugins: [libraryAt('./ndwasm.js')],
    }),
    build({
      ...common,
      entryPoints: ['js/cli/samples.ts'],
      outfile: samplesScript,
      platform: 'node',
      plugins: [libraryAt(join(dist, 'index.js'))],
    }),
  ]);
  chmodSync(join(dist, 'cli.js'), 0o755);
  writeFileSync(join(dist, 'jest.mjs'), "export { equalityTester, matchers, serializer } from './jest.js';\n");
  writeFileSync(join(dist, 'jest.d.mts'), "export * from './types/jest/index.js';\n");
  for (const file of ['index.html', 'icon.svg']) cpSync(join(root, 'demo', file), join(viewer, file));

  const site = join(buildFolder, 'site');
  rmSync(site, { recursive: true, force: true });
  cpSync(viewer, site, { recursive: true });
  // Some hosts give .mjs files a type that browsers refuse to run.
  cpSync(join(dist, 'index.mjs'), join(site, 'ndwasm.js'));
  cpSync(join(root, 'LICENSE'), join(site, 'LICENSE.txt'));
  const { sampleMakers } = await import(pathToFileURL(samplesScript));
  for (const [path, make] of sampleMakers) {
    mkdirSync(dirname(join(site, path)), { recursive: true });
    writeFileSync(join(site, path), await make());
  }
}
