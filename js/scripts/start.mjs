// `npm start -- [FILE] [--port N] [--no-open]`: builds, then runs `ndwasm view`.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from './build.mjs';
import { root } from './shell.mjs';

await build();
// npm runs scripts in the project's root, but FILE is relative to where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'view');
await import(pathToFileURL(join(root, 'dist', 'cli.js')));
