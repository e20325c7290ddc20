/** @import { Translate } from '../lib/words.js' */
import { useStrings } from '../lib/words.js';

/** The strings that only a host or a projector needs. @type {Translate<typeof import('./strings/en.js').default>} */
export const say = useStrings('host/strings');
