import * as nd from 'ndwasm';
import { membersOf } from '../inspect/array-file';
import { isNumeric, kindOf, leafFields } from '../inspect/dtypes';
import type { ArrayFile, StoredArray } from '../inspect/source';
import { describeStorage, type Header, headerOf, partsOf } from '../inspect/storage';
import { Statistics, statisticsRows } from '../inspect/statistics';
import { formatBytes, formatShape, plural } from '../inspect/text';
import { blaming, describeError, type Reading, withFile } from './files';
import { aligned, indented, print, printError } from './terminal';

interface Options {
  stats?: boolean;
  json?: boolean;
}

interface FieldReport {
  name: string;
  dtype: nd.DType;
  /** Of a subarray. */
  shape: readonly number[];
  stats?: Statistics;
}

type ArrayReport = Header & { stats?: Statistics; fields?: FieldReport[] };
type MemberReport = { name: string } & (ArrayReport | { error: string });
type FileReport = { file: string } & (ArrayReport | { members: MemberReport[]; metadata?: ArrayFile['metadata'] });

/** A header does not list the fields of a record, but a selection of no records has them. */
async function reportFields(array: StoredArray): Promise<FieldReport[]> {
  const none = await array.get(array.shape.length > 0 ? ':0' : '...');
  return nd.scope(() =>
    leafFields(none).map(([name, { dtype, shape }]) => ({ name, dtype, shape: shape.slice(none.ndim) })),
  );
}

async function reportArray(array: StoredArray, { stats }: Options): Promise<ArrayReport> {
  const report: ArrayReport = {
    ...headerOf(array),
    ...(array.dtype === 'record' && { fields: await reportFields(array) }),
  };
  const subjects = report.fields ?? [report];
  const numeric = stats ? subjects.filter(({ dtype }) => isNumeric(dtype)) : [];
  for (const subject of numeric) subject.stats = new Statistics();
  const parts = partsOf(array);
  for (let part = 0; part < parts.count && numeric.length > 0; part++) {
    const values = await array.get(...parts.at(part));
    const own = report.fields ? leafFields(values).map(([, field]) => field) : [values];
    subjects.forEach((subject, i) => subject.stats?.add(own[i]));
    for (const tensor of [values, ...own]) tensor.dispose();
  }
  return report;
}

async function reportFile(path: string, file: ArrayFile, { member }: Reading, options: Options): Promise<FileReport> {
  if (!file.names || file.isTable || member !== undefined)
    return { file: path, ...(await reportArray(await file.array(member), options)) };
  const members: MemberReport[] = [];
  for (const name of (await membersOf(file))!) {
    try {
      members.push({ name, ...(await reportArray(await file.array(name), options)) });
    } catch (error) {
      members.push({ name, error: describeError(error, path).replace(/^(?:member|tensor) (['"]).*?\1: /, '') });
    }
  }
  return { file: path, members, metadata: file.metadata };
}

const statisticsOf = ({ stats, dtype }: ArrayReport | FieldReport): string[][] =>
  stats ? statisticsRows(stats, kindOf(dtype)) : [];

const statisticsCells = (report: ArrayReport | FieldReport): string[] =>
  statisticsOf(report).map((row) => row.join(' '));

function fieldLines({ fields = [] }: ArrayReport): string[] {
  const typeOf = ({ dtype, shape }: FieldReport): string => dtype + (shape.length > 0 ? formatShape(shape) : '');
  return indented(aligned(fields.map((field) => [field.name, typeOf(field), ...statisticsCells(field)])));
}

function memberRow(member: MemberReport): string[] {
  if ('error' in member) return [member.name, `cannot be read: ${member.error}`];
  const { name, dtype, shape, nbytes } = member;
  return [name, dtype, formatShape(shape), formatBytes(nbytes), describeStorage(member), ...statisticsCells(member)];
}

function linesOf(report: FileReport): string[] {
  if ('members' in report) {
    const { file, members, metadata = {} } = report;
    const lines = aligned(members.map(memberRow)).flatMap((line, i) => [
      line,
      ...('error' in members[i] ? [] : fieldLines(members[i])),
    ]);
    const notes = aligned(Object.entries(metadata));
    return [
      `${file}: ${plural(members.length, 'member')}`,
      ...indented([...lines, ...(notes.length > 0 ? ['metadata:', ...indented(notes)] : [])]),
    ];
  }
  const rows = [
    ['dtype', report.dtype],
    ['shape', formatShape(report.shape)],
    ['size', formatBytes(report.nbytes)],
    ['stored', describeStorage(report)],
    ...(report.fields ? [['fields', String(report.fields.length)]] : []),
  ];
  return [report.file, ...indented([...aligned([...rows, ...statisticsOf(report)]), ...fieldLines(report)])];
}

/** Reports on every file that can be read, and gives the exit code. */
export async function info(paths: string[], reading: Reading, options: Options): Promise<number> {
  const reports: (FileReport | { file: string; error: string })[] = [];
  let failures = 0;
  const fail = (message: string): void => {
    printError(message);
    failures++;
  };
  for (const path of paths) {
    try {
      const report = await withFile(path, reading, (file) =>
        blaming(path, () => reportFile(path, file, reading, options)),
      );
      reports.push(report);
      if (!options.json) print(linesOf(report));
      const unread = 'members' in report ? report.members.filter((member) => 'error' in member).length : 0;
      if (unread > 0) fail(`${path}: ${plural(unread, 'member')} cannot be read`);
    } catch (error) {
      reports.push({ file: path, error: describeError((error as Error).cause ?? error, path) });
      fail(describeError(error));
    }
  }
  if (options.json) print(JSON.stringify(reports, null, 2).split('\n'));
  return failures > 0 ? 2 : 0;
}
