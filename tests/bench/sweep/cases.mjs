// Gathers the files in cases/, each of which is a group in the report. A file may export:
//   cases        an array, written as notation.mjs describes
//   inputs       more names for them, as in inputs.mjs
//   withoutCase  the exported functions that have no case, by the reason
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { INPUTS as COMMON_INPUTS } from './inputs.mjs';

const folder = new URL('cases/', import.meta.url);
const load = async (file) => ({ name: basename(file, '.mjs'), ...(await import(new URL(file, folder))) });
const groups = await Promise.all(readdirSync(folder).sort().map(load));

export const CASES = Object.fromEntries(groups.flatMap(({ name, cases }) => (cases ? [[name, cases]] : [])));
export const INPUTS = Object.assign({}, COMMON_INPUTS, ...groups.map(({ inputs }) => inputs));
export const WITHOUT_CASE = groups.flatMap(({ withoutCase = {} }) => Object.values(withoutCase).join(' ').split(' '));
