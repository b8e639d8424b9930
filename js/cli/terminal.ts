import { formatBytes, printable } from '../inspect/text';

const BAR_WIDTH = 24;
const REDRAW_INTERVAL_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** A fault in how the command was called. */
export class UsageError extends Error {}

let lastDrawn = -Infinity;

export function clearProgress(): void {
  if (lastDrawn > -Infinity) process.stderr.write(CLEAR_LINE);
  lastDrawn = -Infinity;
}

/** Draws a bar on the terminal, if there is one. It stays until the next line is printed. */
export function showProgress({ loaded, total }: { loaded: number; total?: number }): void {
  if (!process.stderr.isTTY || performance.now() - lastDrawn < REDRAW_INTERVAL_MS) return;
  lastDrawn = performance.now();
  let line = formatBytes(loaded);
  if (total) {
    const share = Math.min(1, loaded / total);
    const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    line = `[${bar}] ${Math.floor(share * 100)}% of ${formatBytes(total)}`;
  }
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

/** All output goes through here, so that no file can send the terminal a command. */
export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  clearProgress();
  stream.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export const printError = (message: string): void => print([`ndwasm: ${message}`], process.stderr);

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** Lines up the columns of `rows`. The last cell of a row may run on. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) row.slice(0, -1).forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return cells.map((row) => row.map((cell, i) => (i < row.length - 1 ? cell.padEnd(widths[i]) : cell)).join('  '));
}
