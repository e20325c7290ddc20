import { useStrings } from '../lib/words.js';

/** @type {import('../lib/words.js').Translate<typeof import('./strings/en.js').default>} */
export const say = useStrings('guide/strings');

/** A string of a lesson or of one of its steps. @param {string} name @param {string} [part] */
export const wordsOf = (name, part) => say(/** @type {any} */ (part ? `${name}.${part}` : name));
