import { membersOf } from '../inspect/array-file';
import { blocksOf } from '../inspect/blocks';
import { areComparable, Comparison, contrast, type Tolerance } from '../inspect/comparison';
import { describeDType } from '../inspect/dtypes';
import type { ArrayFile, StoredArray } from '../inspect/source';
import { partLimit } from '../inspect/storage';
import { formatShape } from '../inspect/text';
import { blaming, type Reading, soleArray, withFile } from './files';
import { indented, print } from './terminal';

const NAMES = ['A', 'B'] as const;

interface Side {
  path: string;
  file: ArrayFile;
}

/** Lines that say how the two differ, or none. */
async function compareArrays(sides: Side[], member?: string, tolerance?: Tolerance): Promise<string[]> {
  // One side at a time, since they share the progress bar.
  const onBoth = async <T>(work: (side: number) => Promise<T>): Promise<T[]> => [
    await blaming(sides[0].path, () => work(0)),
    await blaming(sides[1].path, () => work(1)),
  ];
  const arrays: StoredArray[] = await onBoth((side) => {
    const { file } = sides[side];
    return soleArray(file, file.names && member);
  });
  const shapes = contrast(
    'shapes',
    NAMES,
    arrays.map(({ shape }) => formatShape(shape)),
  );
  if (shapes.length > 0)
    return [
      ...shapes,
      ...contrast(
        'dtypes',
        NAMES,
        arrays.map(({ dtype }) => dtype),
      ),
    ];

  const comparison = new Comparison(arrays[0].shape, tolerance);
  let dtypes: string[] = [];
  for (const index of blocksOf(arrays[0].shape, Math.min(...arrays.map(partLimit)))) {
    const [a, b] = await onBoth((side) => arrays[side].get(...index));
    dtypes = contrast('dtypes', NAMES, [a, b].map(describeDType));
    if (!areComparable(a, b)) return dtypes;
    comparison.add(a, b);
    for (const part of [a, b]) part.dispose();
  }
  return [...(tolerance ? [] : dtypes), ...comparison.report(NAMES)];
}

async function compareFiles(sides: Side[], member?: string, tolerance?: Tolerance): Promise<string[]> {
  const hasMembers = sides.map(({ file }) => file.names !== undefined);
  if (member !== undefined && !hasMembers.includes(true))
    throw new Error('--member needs an archive, and neither file is one');
  if (hasMembers.includes(false) || member !== undefined) return compareArrays(sides, member, tolerance);
  const [left, right] = [new Set(await membersOf(sides[0].file)), new Set(await membersOf(sides[1].file))];
  const lines: string[] = [];
  for (const name of new Set([...left, ...right])) {
    const found =
      left.has(name) && right.has(name)
        ? await compareArrays(sides, name, tolerance)
        : [`Only in ${left.has(name) ? 'A' : 'B'}`];
    if (found.length > 0) lines.push(`${name}:`, ...indented(found));
  }
  return lines;
}

/** Gives the exit code. */
export async function diff(a: string, b: string, reading: Reading, tolerance?: Tolerance): Promise<number> {
  const lines = await withFile(a, reading, (left) =>
    withFile(b, reading, (right) => {
      const sides = [
        { path: a, file: left },
        { path: b, file: right },
      ];
      return compareFiles(sides, reading.member, tolerance);
    }),
  );
  print(lines.length > 0 ? lines : [tolerance ? 'No difference beyond the tolerance' : 'No difference']);
  return lines.length > 0 ? 1 : 0;
}
