import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];
const AFTER_SAFARI_15_4 = ['toSorted', 'toReversed', 'toSpliced', 'with', 'groupBy', 'requestSubmit', 'withResolvers'];
const SECURE_ONLY = ['clipboard', 'randomUUID', 'subtle', 'serviceWorker', 'wakeLock'];

export default [
  { ignores: ['target'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': ['error', { destructuring: 'all' }] } },
  {
    files: ['server/web/**/*.js'],
    languageOptions: { globals: globals.browser, ecmaVersion: 2022 },
    rules: {
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: 'Text must stay text: build it with h().' })),
        ...AFTER_SAFARI_15_4.map((property) => ({ property, message: 'Safari 15.4 lacks it.' })),
        ...SECURE_ONLY.map((property) => ({ property, message: 'It is missing over plain HTTP.' })),
      ],
    },
  },
  {
    files: ['server/web/old-browser.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
    rules: { 'no-var': 'off' },
  },
  { files: ['protocol/*.js', 'tests/peers/**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['tests/browser/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
