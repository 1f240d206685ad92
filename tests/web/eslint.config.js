import js from '@eslint/js';
import globals from 'globals';

const HTML_PROPERTIES = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', 120],
      'no-eval': 'error',
      'no-restricted-properties': [
        'error', ...HTML_PROPERTIES.map((property) => ({ property, message: 'Use textContent.' })),
      ],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['**/{audio-worklet,offline}.js', '**/track-player/*'], languageOptions: { globals: globals.browser } },
  { files: ['**/{audio-,}worklet.js'], languageOptions: { globals: globals.audioWorklet } },
  { files: ['**/{downloads,worker}.js'], languageOptions: { sourceType: 'script', globals: globals.worker } },
  { files: ['**/offline.js'], languageOptions: { globals: globals.serviceworker } },
  { files: ['tests/web/**'], languageOptions: { globals: globals.node } },
];
