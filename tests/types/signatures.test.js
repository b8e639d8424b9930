// An export's keywords are written twice: in its signature string, which the call obeys, and in its TypeScript type.
const { dirname, join } = require('node:path');
const nd = require('ndwasm');
const ts = require('typescript');
const { EXPORT_ROWS } = require('../support/export-rows');

const entry = join(dirname(require.resolve('ndwasm')), 'types', 'index.d.ts');
const program = ts.createProgram([entry], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
const checker = program.getTypeChecker();
const library = checker.getTypeOfSymbol(checker.getSymbolAtLocation(program.getSourceFile(entry)));

function memberOf(type, name) {
  const symbol = type?.getProperty(name);
  return (
    symbol && checker.getTypeOfSymbol(symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
  );
}

const instanceOf = (path) => memberOf(path.reduce(memberOf, library), 'prototype');
const OWNERS = {
  random: instanceOf(['random', 'Generator']),
  Tensor: instanceOf(['Tensor']),
  ufunc: memberOf(library, 'add'),
};

/** The public function behind an export, if there is one. */
function typeOfExport(name) {
  const [first, ...rest] = name.split('.');
  return rest.reduce(memberOf, OWNERS[first] ?? memberOf(library, first));
}

/** The types that arguments of a parameter's type may have, with unions and tuples taken apart. */
function alternativesOf(type) {
  if (type.isUnion()) return type.types.flatMap(alternativesOf);
  if (type.isTypeParameter()) return type.getConstraint() ? alternativesOf(type.getConstraint()) : [];
  return checker.isTupleType(type) ? checker.getTypeArguments(type).flatMap(alternativesOf) : [type];
}

const hasOwn = (type, name) => type.getProperties().some((property) => property.name === name);

function isOptions(type) {
  const isObject = type.isIntersection() || type.flags & ts.TypeFlags.Object;
  return (
    isObject && !['length', 'byteLength', 'tobytes', 'getTime', 're', 'valueOf'].some((name) => hasOwn(type, name))
  );
}

const optionsOf = (type) => [
  ...new Set(
    type
      .getCallSignatures()
      .flatMap((signature) => signature.parameters.map((parameter) => checker.getTypeOfSymbol(parameter)))
      .flatMap(alternativesOf)
      .filter(isOptions)
      .flatMap((options) => options.getProperties().map(({ name }) => name)),
  ),
];

const rows = EXPORT_ROWS.filter(({ name }) => typeOfExport(name)?.getCallSignatures().length > 0);

test('every export that is a public function has a type', () => {
  const isPublic = ({ name }) => typeof name.split('.').reduce((space, part) => space?.[part], nd) === 'function';
  expect(EXPORT_ROWS.filter((row) => isPublic(row) && !rows.includes(row)).map(({ name }) => name)).toEqual([]);
  expect(rows.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['sum', 'fft.fft', 'random.normal', 'ufunc.reduce']),
  );
});

test('every option in the types is a parameter of the export', () => {
  const unknown = rows.flatMap(({ name, parameters }) =>
    optionsOf(typeOfExport(name))
      .filter((option) => !parameters.some((parameter) => parameter.name === option))
      .map((option) => `${name}: ${option}`),
  );
  expect(unknown).toEqual([]);
});

test('every optional parameter of an export is an option in the types', () => {
  const missing = rows.flatMap(({ name, parameters }) => {
    const options = optionsOf(typeOfExport(name));
    return parameters.filter((p) => p.isOptional && !options.includes(p.name)).map((p) => `${name}: ${p.name}`);
  });
  expect(missing).toEqual([]);
});
