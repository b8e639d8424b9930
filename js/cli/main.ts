#!/usr/bin/env node
import { parseArgs } from 'node:util';
import type * as nd from 'ndwasm';
import { version } from '../../package.json';
import { explain } from '../inspect/text';
import { convert } from './convert';
import { diff } from './diff';
import { info } from './info';
import { show } from './show';
import { print, printError, showProgress, UsageError } from './terminal';
import { view } from './view';

const HELP = `Look inside .npy, .npz, safetensors, pickle and CSV files. A FILE is a path or a URL.

Usage:
  ndwasm info FILE...       dtype, shape, stored byte order, members and fields
      --stats               add minimum, maximum, mean, deviation and NaN count
      --json                print JSON
  ndwasm show FILE [INDEX]  print the values, or those at a NumPy index such as '::2, 10:50, 0'
      --all                 print every value of a long array
  ndwasm diff A B           compare two files; exits with 1 if they differ
      --rtol X, --atol X    allow |a - b| <= atol + rtol * |b|, and dtypes that differ
  ndwasm convert IN OUT     write a file as .npy, .npz, .safetensors, .csv or .tsv, by the ending of OUT
  ndwasm view [FILE]        open the viewer on localhost, serving that file alone
      --port N              8080 by default, or a free port if that is in use
      --no-open             print the address without starting a browser

For info, show, diff and convert:
  --member NAME             use this member of an archive, or column of a table
  --set NAME=VALUE          an option of loadTable for text, such as dayfirst=true, decimal=, or encoding=latin1
  --void-as DTYPE           the dtype of data that the file stores as raw bytes, such as float8_e4m3fn

  -h, --help; -v, --version

An error exits with 2.`;

const [flag, text] = [{ type: 'boolean' }, { type: 'string' }] as const;
const OPTIONS = {
  ...{ stats: flag, json: flag, all: flag, 'no-open': flag },
  ...{ rtol: text, atol: text, port: text, member: text, 'void-as': text },
  set: { ...text, multiple: true },
  help: { ...flag, short: 'h' },
  version: { ...flag, short: 'v' },
} as const;

// The parser would take an index such as -1 for an option. A NUL in front, which no real argument has, prevents that.
const hideNegative = (argument: string): string => argument.replace(/^-(?=[\d.])/, '\0-');
const reveal = (argument: string): string => argument.replace(/^\0/, '');

function parse(args: string[]) {
  try {
    const { values, positionals } = parseArgs({
      args: args.map(hideNegative),
      options: OPTIONS,
      allowPositionals: true,
    });
    return { values, positionals: positionals.map(reveal) };
  } catch (cause) {
    throw new UsageError((cause as Error).message.split(/\.\s/)[0], { cause });
  }
}

type Values = ReturnType<typeof parse>['values'];

function numberOption(values: Values, name: 'rtol' | 'atol' | 'port'): number | undefined {
  const given = values[name];
  if (given === undefined) return undefined;
  const value = given.trim() === '' ? NaN : Number(given);
  const isValid = name === 'port' ? /^\d+$/.test(given) && value < 2 ** 16 : value >= 0;
  if (isValid) return value;
  throw new UsageError(
    `--${name} must be a number from 0 ${name === 'port' ? 'to 65535' : 'up'}, not '${reveal(given)}'`,
  );
}

/** A value is JSON if it can be, and otherwise a string. */
function parseSetting(setting: string): [string, unknown] {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(setting) ?? [];
  if (name === undefined) throw new UsageError(`--set takes NAME=VALUE, not '${reveal(setting)}'`);
  try {
    return [name, JSON.parse(value)];
  } catch {
    return [name, value];
  }
}

const READING_OPTIONS = ['member', 'void-as', 'set'] as const;

const reading = ({ member, 'void-as': voidAs, set = [] }: Values) => ({
  member: member && reveal(member),
  voidAs: voidAs as nd.DType | undefined,
  table: Object.fromEntries(set.map(parseSetting)),
  onProgress: showProgress,
});

interface Command {
  usage: string;
  operands: [fewest: number, most: number];
  options: (keyof Values)[];
  /** Gives the exit code, or nothing for 0. */
  run(operands: string[], values: Values): Promise<number | void>;
}

const COMMANDS = new Map<string, Command>(
  Object.entries({
    info: {
      usage: 'FILE...',
      operands: [1, Infinity],
      options: ['stats', 'json', ...READING_OPTIONS],
      run: (files, values) => info(files, reading(values), values),
    },
    show: {
      usage: 'FILE [INDEX]',
      operands: [1, 2],
      options: ['all', ...READING_OPTIONS],
      run: ([file, index], values) => show(file, reading(values), { index, all: values.all }),
    },
    diff: {
      usage: 'A B',
      operands: [2, 2],
      options: ['rtol', 'atol', ...READING_OPTIONS],
      run([a, b], values) {
        const [rtol, atol] = [numberOption(values, 'rtol'), numberOption(values, 'atol')];
        const isExact = rtol === undefined && atol === undefined;
        return diff(a, b, reading(values), isExact ? undefined : { rtol: rtol ?? 0, atol: atol ?? 0, equalNan: true });
      },
    },
    convert: {
      usage: 'IN OUT',
      operands: [2, 2],
      options: [...READING_OPTIONS],
      run: ([input, output], values) => convert(input, output, reading(values)),
    },
    view: {
      usage: '[FILE]',
      operands: [0, 1],
      options: ['port', 'no-open'],
      run: ([file], values) => view(file, { port: numberOption(values, 'port'), open: !values['no-open'] }),
    },
  } satisfies Record<string, Command>),
);

async function main(args: string[]): Promise<number | void> {
  const { values, positionals } = parse(args);
  const [name, ...operands] = positionals;
  if (values.version) return print([version]);
  if (values.help || args.length === 0 || name === 'help') return print(HELP.split('\n'));
  const command = COMMANDS.get(name);
  if (!command)
    throw new UsageError(`${name ? `unknown command '${name}'` : 'no command'}: use info, show, diff, convert or view`);
  const stray = Object.keys(values).find((option) => !command.options.includes(option as keyof Values));
  if (stray) throw new UsageError(`${name} has no option --${stray}`);
  const [fewest, most] = command.operands;
  if (operands.length < fewest || operands.length > most) throw new UsageError(`${name} takes ${command.usage}`);
  return command.run(operands, values);
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  printError(explain(error));
  process.exit(2);
});

main(process.argv.slice(2)).then(
  (code) => (process.exitCode = code ?? 0),
  (error: unknown) => {
    printError(explain(error) + (error instanceof UsageError ? ' (see ndwasm --help)' : ''));
    process.exitCode = 2;
  },
);
