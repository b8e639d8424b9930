// The rows of the tables in cpp/bindings/exports, read from their source.
const { readdirSync, readFileSync } = require('node:fs');
const { basename, join } = require('node:path');

const folder = join(__dirname, '..', '..', 'cpp', 'bindings', 'exports');
const ROW = /\b(exported|repeatable)\(\s*((?:(?:R"\(.*?\)"|"(?:\\.|[^"\\])*")\s*)+)/g;
const LITERAL = /R"\((.*?)\)"|"((?:\\.|[^"\\])*)"/g;

function parse(family, [, kind, literals]) {
  const signature = Array.from(literals.matchAll(LITERAL), ([, raw, plain]) => raw ?? plain).join('');
  const [, name, list] = /^([\w.]+)\((.*)\)$/.exec(signature);
  const parameters = list
    .split(', ')
    .map((text) => ({ name: /\w*(?==|$)/.exec(text)[0], isOptional: text.includes('=') }));
  return { family, name, parameters, isRepeatable: kind === 'repeatable' };
}

/** A large family may have further tables, in FAMILY_TOPIC.cpp. */
const familyOf = (file) => basename(file, '.cpp').split('_')[0];

/** Each row of the table of distributions is an export too, as cpp/bindings/exports/random.cpp makes it. */
function distributionRows() {
  const table = readFileSync(join(folder, '..', '..', 'ops', 'random', 'distributions.cpp'), 'utf8');
  return Array.from(table.matchAll(/\{"(\w+)",\s+"([^"]*)"/g), ([, name, parameters]) => {
    const list = ['state', parameters, 'size=null'].filter(Boolean).join(', ');
    return parse('random', [null, name === 'uniform' ? 'repeatable' : 'exported', `"random.${name}(${list})"`]);
  });
}

const EXPORT_ROWS = [
  ...readdirSync(folder).flatMap((file) =>
    Array.from(readFileSync(join(folder, file), 'utf8').matchAll(ROW), (row) => parse(familyOf(file), row)),
  ),
  ...distributionRows(),
];

module.exports = { EXPORT_ROWS };
