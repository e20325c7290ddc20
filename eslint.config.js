import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];
const SECURE_ONLY = ['clipboard', 'randomUUID', 'subtle', 'serviceWorker', 'wakeLock'];

export default [
  { ignores: ['target'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': ['error', { destructuring: 'all' }] } },
  {
    files: ['server/web/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: 'Text must stay text: build it with h().' })),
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
