// lint.mjs passes this to ESLint, so its patterns start at the project's root.
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const unused = ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }];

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
