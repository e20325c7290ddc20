import { duration, language, useStrings } from '../lib/words.js';

/** @type {import('../lib/words.js').Translate<typeof import('./strings/en.js').default>} */
export const say = useStrings('tournament/strings');

/** A limit exactly, which for bots may be a part of a second. @param {number} ms */
export const timeLimit = (ms) =>
  ms % 1000 === 0
    ? duration(ms)
    : (ms / 1000).toLocaleString(language, { style: 'unit', unit: 'second', unitDisplay: 'long' });
