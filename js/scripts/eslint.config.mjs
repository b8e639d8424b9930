// lint.mjs passes this to ESLint, so its patterns start at the project's root.
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import typescript from 'typescript-eslint';

const unused = ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }];

/** Each folder may import those before it. */
const LAYERS = ['js/runtime', 'js/core', 'js/ops', 'js/expression', 'js/io', 'js/index.ts'];
/** These reach the library through its public entry alone, as a user's program does. */
const TOOLS = ['js/inspect', 'js/jest', 'js/cli', 'demo'];
/** These may use js/internals.ts as well, which nothing else does. */
const ENTRIES = 'js/entries';
const extensions = ['.ts', '.tsx'];

export default defineConfig(
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'smart'],
      // Prettier decides where lines break.
      'no-unexpected-multiline': 'off',
      'no-unused-vars': unused,
      'no-var': 'error',
      'no-warning-comments': 'error',
      'object-shorthand': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['**/*.{ts,tsx,mts,cts}'],
    extends: [typescript.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': unused },
  },
  {
    files: ['{js,demo}/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': extensions,
      'import-x/parsers': { '@typescript-eslint/parser': extensions },
      'import-x/resolver-next': [createNodeResolver({ extensions })],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': [
        'error',
        {
          zones: [
            ...LAYERS.map((target, i) => ({ target, from: [...LAYERS.slice(i + 1), ...TOOLS, ENTRIES] })),
            { target: [...TOOLS, ENTRIES], from: LAYERS },
            { target: [...LAYERS, ...TOOLS], from: 'js/internals.ts' },
          ],
        },
      ],
    },
  },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  {
    // Tests hand functions to pages as well.
    files: ['tests/**', 'demo/**'],
    languageOptions: { globals: { ...globals.jest, ...globals.browser } },
    rules: {
      'no-restricted-properties': [
        'error',
        ...['test', 'it', 'describe'].flatMap((object) => ['only', 'todo'].map((property) => ({ object, property }))),
      ],
    },
  },
);
