import { useStrings } from '../lib/words.js';

/** @type {import('../lib/words.js').Translate<typeof import('./strings/en.js').default>} */
export const say = useStrings('tree/strings');
