// Each folder of js/entries that has an index.ts is an entry of the package: js/entries/signal is `ndwasm/signal`.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

const folder = join(root, 'js', 'entries');

export const ENTRIES = readdirSync(folder).filter((name) => existsSync(join(folder, name, 'index.ts')));
