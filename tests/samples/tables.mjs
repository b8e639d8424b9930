// Reads the real tables of NumPy's tutorials, and compares each with Python's reading of it: tables.mjs FOLDER
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as nd from 'ndwasm';

/** Prints the columns by name: as floats or dates if all their cells are, and otherwise as text. */
const REFERENCE = `
import csv, datetime, json, sys
names, *rows = csv.reader(open(sys.argv[1], newline="", encoding="utf-8"))
def column(cells):
    for read in (lambda cell: float(cell) if cell else None, lambda cell: datetime.datetime.fromisoformat(cell).isoformat()):
        try:
            return [read(cell) for cell in cells]
        except ValueError:
            pass
    return [cell.strip() for cell in cells]
print(json.dumps({name: column(cells) for name, cells in zip(names, zip(*(row for row in rows if any(row))))}))`;

function listOf(values) {
  const list = (values.dtype.startsWith('datetime') ? values.astype('str') : values).tolist();
  return list.map((value) => (Number.isNaN(value) ? null : value));
}

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.csv'));
let failures = 0;
for (const path of files.map((name) => join(folder, name))) {
  const python = process.env.NDWASM_PYTHON ?? 'python3';
  const expected = JSON.parse(execFileSync(python, ['-c', REFERENCE, path], { maxBuffer: Infinity }));
  const table = await nd.loadTable(path);
  const isRight = (name) =>
    table.fieldNames.includes(name) && isDeepStrictEqual(listOf(table.field(name)), expected[name]);
  const wrong = [...new Set([...Object.keys(expected), ...table.fieldNames])].filter((name) => !isRight(name));
  if (wrong.length > 0) console.log(`${path}: these columns differ: ${wrong.join(', ')}`);
  failures += Number(wrong.length > 0);
}
console.log(`${files.length - failures} passed, ${failures} failed`);
process.exitCode = failures > 0 || files.length === 0 ? 1 : 0;
