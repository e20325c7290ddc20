import { asSentence } from '../lib/notices.js';
import { language, useStrings } from '../lib/words.js';

/** @type {import('../lib/words.js').Translate<typeof import('./strings/en.js').default>} */
export const say = useStrings('invent/strings');
const sayProblem = useStrings('invent/problems');

/** @param {Omit<Wire.Problem, 'line'>} problem */
export const problemText = ({ message, reason, values }) =>
  language === 'en' ? asSentence(message) : sayProblem(reason ?? 'other', values);
