// The lines of a rules file and what they mean. On a phone it is easier to press one than to type it.

/** @import { Draft } from './draft.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { notify } from '../lib/notices.js';
import { say } from './words.js';

const EXAMPLES = /** @type {const} */ ({
  'move: . -> X': 'place',
  'move: X . -> . X forward, sideways': 'step',
  'move: X O -> . X diagonal forward': 'capture',
  'move: X O . -> . . X': 'hop',
  'move: X . -> . X straight sliding': 'slide',
  'move: . -> X falling': 'fall',
  'move: * -> . clearing right': 'clear',
  'O moves: . . -> O O right': 'oneSide',
  'win: X X X': 'line',
  'win: X edge forward': 'farRow',
  'win: no O': 'noneLeft',
  'lose: X X X': 'lose',
  'stuck: draw': 'stuck',
  'misere: yes': 'misere',
  'limit: 40': 'limit',
  'look: discs': 'look',
  'players: 1': 'alone',
  'grid: triangle': 'triangle',
});

/** @param {Draft} draft */
export function help(draft) {
  const add = (/** @type {string} */ line) => {
    draft.edit(withLine(draft.text, line));
    notify(say('added', { line }));
  };
  const entries = Object.entries(EXAMPLES).map(([line, meaning]) =>
    h(
      'li',
      {},
      button(h('code', {}, line), () => add(line), { class: 'quiet' }),
      h('small', {}, say(`help.${meaning}`)),
    ),
  );
  return h(
    'details.card.help',
    {},
    h('summary', {}, say('help')),
    h('p', {}, say('help.board')),
    h('p', {}, say('help.moves')),
    h('p', {}, say('help.directions')),
    h('p.faint', {}, say('help.press')),
    h('ul', {}, entries),
  );
}

/** A file has any number of moves and goals, but each other line only once. @param {string} text @param {string} line */
function withLine(text, line) {
  const [keyword] = line.split(':');
  const earlier = new RegExp(`^ *${keyword} *:.*`, 'im');
  return !/move|win|lose/.test(keyword) && earlier.test(text)
    ? text.replace(earlier, line)
    : `${text.trimEnd()}\n${line}\n`;
}
