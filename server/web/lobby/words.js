/** @import { Translate } from '../lib/words.js' */
import { useStrings } from '../lib/words.js';

/** The strings that only the front page needs. @type {Translate<typeof import('./strings/en.js').default>} */
export const say = useStrings('lobby/strings');
