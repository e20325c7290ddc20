// Changes to Hexapawn that keep it small enough for its machine's strength to be exact.

import { h } from '../lib/dom.js';
import { wordsOf } from './words.js';

/** @param {string} line */
const adding = (line) => (/** @type {string} */ text) => (text.includes(line) ? text : `${text.trimEnd()}\n${line}\n`);

/** By the key of its string: what it looks like in the file, and how to make it. @type {Record<string, [string, (text: string) => string]>} */
export const IDEAS = {
  capture: ['move: X O -> . X forward', adding('move: X O -> . X forward')],
  diagonal: ['move: X . -> . X diagonal forward', adding('move: X . -> . X diagonal forward')],
  stuck: ['stuck: win', (text) => text.replace(/^stuck:.*/m, 'stuck: win')],
  misere: ['misere: yes', adding('misere: yes')],
  wider: ['O O O O', (text) => text.replace(/^( +(?:[XO.] )+)([XO.]) *$/gm, '$1$2 $2')],
};

export const ideaList = () =>
  h(
    'ul.ideas',
    {},
    Object.entries(IDEAS).map(([name, [line]]) => h('li', {}, wordsOf('idea', name), h('code', {}, line))),
  );
