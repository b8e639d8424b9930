// Finds the code that the documentation shows. In a page of the manual, two HTML comments steer the tests:
//
//     <!-- setup: await nd.save('faces.npy', nd.ones([2, 3])); -->     code that readers need not see
//     <!-- not run: it needs a page -->                                before a block that is only type-checked
const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..', '..');
const BLOCKS =
  /<!-- setup:(?<setup>[^]*?)-->|(?<excuse><!-- not run: [^>]+-->\s*)?^ *```(?<language>js|ts|javascript|typescript)\n(?<code>[^]*?)^ *```/gm;

const filesIn = (folder, extension) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name}`);

function examplesIn(file) {
  const comments = readFileSync(join(root, file), 'utf8').match(/\/\*\*[^]*?\*\//g) ?? [];
  return comments
    .flatMap((comment) => comment.replace(/^\/\*\*|\*\/$|^ *\* ?(?!\/)/gm, '').split(/(?=^ *@[a-z]|@example)/m))
    .filter((tag) => tag.startsWith('@example'))
    .map((tag) => [file, tag.replace(/^@example|^```.*/gm, '').trim()]);
}

/** Each `@example` of a doc comment, as `[file, code]`. */
const EXAMPLES = filesIn('js', '.ts').flatMap(examplesIn);

/** Each page that has code, as `[file, blocks]`. A block is `{ setup }` or `{ code, language, excuse }`. */
const PAGES = ['README.md', ...filesIn('docs', '.md')]
  .map((page) => [page, Array.from(readFileSync(join(root, page), 'utf8').matchAll(BLOCKS), ({ groups }) => groups)])
  .filter(([, blocks]) => blocks.length > 0);

module.exports = { EXAMPLES, PAGES };
