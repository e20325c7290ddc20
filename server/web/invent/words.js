// The editor's sentences in the visitor's language.

import { phrase } from '../lib/words.js';
import { INVENT } from './strings.js';

/** @param {keyof typeof INVENT} key @param {Record<string, string | number>} [values] */
export const say = (key, values) => phrase(INVENT[key], values);
