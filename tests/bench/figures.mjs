// Averages and Markdown, for the reports.
export const median = (items, key = (item) => item) => items.toSorted((a, b) => key(a) - key(b))[items.length >> 1];
export const figure = (value) => (Number.isFinite(value) ? String(Number(value.toPrecision(value < 100 ? 2 : 3))) : '');
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
export const table = (rows) =>
  [rows[0], rows[0].map(() => '---'), ...rows.slice(1)].map((row) => `| ${row.join(' | ')} |`).join('\n');

export function duration(milliseconds) {
  if (milliseconds === undefined) return '';
  return milliseconds < 0.1 ? `${figure(milliseconds * 1000)} µs` : `${figure(milliseconds)} ms`;
}
