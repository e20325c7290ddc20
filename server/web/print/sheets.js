// What is printed: the instructions, a label for each cup, and a tally sheet.
// A colour goes by its number and its name, so black and white is enough.

/** @import { Spec } from '../lib/spec.js' */
import { smallBoard } from '../boards/board.js';
import { range } from '../boards/parts.js';
import { h } from '../lib/dom.js';
import { counting, gameTitle, isSolitary, rulesOf } from '../lib/spec.js';
import { number } from '../lib/words.js';
import { howItLearns } from '../machine/panel.js';
import { say } from './words.js';

/** @typedef {{spec: Spec, rule: string, seating: string, lessons: number}} Design */
/** @typedef {{turn: number, cup: Wire.Cup, refill: number}} Label */

const TALLIED_GAMES = 50;

/** @param {Design} design @param {Label[]} labels */
export const sheets = (design, labels) =>
  h(
    'div.sheets',
    {},
    instructions(design, labels),
    h(
      'section.labels',
      {},
      labels.map((each, index) => label(design, each, index + 1)),
    ),
    tally(design),
  );

/** In a counting game a move has the same colour in every cup. @param {Spec} spec @param {Wire.Cup} cup @param {string} move */
const colourOf = (spec, cup, move) => (counting(spec)?.amounts ?? cup.balls.map((balls) => balls.move)).indexOf(move);

/** @param {number} colour */
const swatch = (colour) => h('span.swatch', { class: `colour-${colour}` }, colour + 1);

/** Past the ninth colour, a ball is a numbered slip. @param {number} colour */
const colourName = (colour) => say('colours').split(',')[colour] ?? say('slip');

/** @param {Design} design @param {Label[]} labels */
function instructions({ spec, rule, seating, lessons }, labels) {
  /** @type {number[]} */
  const totals = [];
  for (const { cup } of labels) {
    for (const { move, count } of cup.balls) {
      const colour = colourOf(spec, cup, move);
      totals[colour] = (totals[colour] ?? 0) + count;
    }
  }
  const seat = seating === 'first' || seating === 'second' ? seating : 'alternate';
  const step = (/** @type {string | false} */ text) => text && h('li', {}, text);
  return h(
    'section.instructions',
    {},
    h('h2', {}, gameTitle(spec)),
    h('p', {}, rulesOf(spec)),
    h('h3', {}, say('need')),
    h('p', {}, say('cups', { n: labels.length }), ' ', lessons > 0 && say('after', { n: lessons })),
    h(
      'ul.supplies',
      {},
      totals.map((total, colour) => h('li', {}, swatch(colour), ` ${colourName(colour)} × ${number(total)}`)),
    ),
    h('h3', {}, say('how')),
    h(
      'ol',
      {},
      step(say('fill')),
      step(!isSolitary(spec) && say(`sits.${seat}`)),
      step(say(counting(spec) ? 'find' : 'findTurned')),
      step(say('draw')),
      step(say(rule.startsWith('gardner') ? 'empty' : 'refill')),
    ),
    h('h3', {}, say('reward')),
    h('p.reward', {}, howItLearns(rule)),
  );
}

/** @param {Design} design @param {Label} label @param {number} place */
function label({ spec, rule }, { turn, cup, refill }, place) {
  const colour = (/** @type {string} */ move) => colourOf(spec, cup, move);
  // The board's marks bear the colours' numbers in place of counts.
  const balls = cup.balls.map(({ move }) => ({ move, colour: colour(move), count: colour(move) + 1, isDrawn: false }));
  const line = (/** @type {Wire.Balls} */ { move, count }) =>
    h('li', {}, swatch(colour(move)), `${colourName(colour(move))} ×${number(count)}`, h('b', {}, `→ ${move}`));
  return h(
    'figure.label',
    { 'data-cup': cup.position },
    !counting(spec) && h('figcaption', {}, say('cup', { n: place, turn })),
    counting(spec) ? h('p.heap', {}, cup.position) : smallBoard({ spec, position: cup.position, balls }),
    h('ul', {}, cup.balls.map(line)),
    !rule.startsWith('gardner') && h('small', {}, say('refillWith', { n: refill })),
  );
}

/** @param {Design} design */
function tally({ spec }) {
  const headings = /** @type {const} */ (['game', 'player', 'won', 'drew', 'lost']);
  const row = (/** @type {number} */ game) =>
    h(
      'tr',
      {},
      headings.map((_, column) => h('td', {}, column === 0 && game)),
    );
  const half = (/** @type {number} */ first) =>
    h(
      'table',
      {},
      h(
        'tr',
        {},
        headings.map((heading) => h('th', { class: heading }, say(heading))),
      ),
      range(TALLIED_GAMES / 2).map((index) => row(first + index)),
    );
  return h(
    'section.tally-sheet',
    {},
    h('h2', {}, say('tally', { game: gameTitle(spec) })),
    h('div', {}, half(1), half(1 + TALLIED_GAMES / 2)),
  );
}
