// One cup: its balls, and before it the ball that was drawn or what became of that ball.

/** @import { Spec } from '../lib/spec.js' */
/** @import { Look } from './balls.js' */
import { smallBoard } from '../boards/board.js';
import { range } from '../boards/parts.js';
import { h } from '../lib/dom.js';
import { counting, isWritten } from '../lib/spec.js';
import { number, signed, t } from '../lib/words.js';
import { ball, inlineBall, lookOf } from './balls.js';

/**
 * @typedef {object} Happening
 * @property {string} [drawn] The ball that is out of the cup.
 * @property {Wire.CupChange} [change] What the game on show did to the cup.
 * @property {{lesson: number, added: number}} [news] What anyone's last game did to it.
 */

const GLASS = 'M7 12L17.5 103a8 8 0 0 0 8 7h49a8 8 0 0 0 8-7L93 12';
const FLOOR = 107;
const BEFORE = 131;
/** The fewer the balls, the larger: how many lie across, and how many fit. */
const PACKINGS = [
  { across: 3, most: 10 },
  { across: 4, most: 21 },
  { across: 5, most: 36 },
];
const MOST_TALLIED = 4;

/** @param {Spec} spec @param {Wire.Cup} cup @param {Happening} happening */
export function cupFigure(spec, cup, { drawn, change, news }) {
  const isNumbered = counting(spec) !== null;
  const look = (/** @type {string} */ move) => lookOf(spec, cup, move);
  const inside = cup.balls.map(({ move, count }) => ({ move, count: Math.max(0, count - Number(move === drawn)) }));
  const contents = cup.balls.map(({ move, count }) => t('cup.balls', { n: count, move })).join(', ');
  const label = `${isNumbered ? t('cup.named', { name: cup.position }) : t('cup')}: ${contents}`;
  const mark = (/** @type {Wire.Balls} */ balls) => ({
    ...balls,
    ...look(balls.move),
    isDrawn: balls.move === (drawn ?? change?.ball),
  });
  const scene = { spec, position: cup.position, balls: cup.balls.map(mark) };
  return h(
    'figure.cup',
    {
      key: cup.position,
      class: [(drawn || change) && 'in-use', !isNumbered && 'pictured'],
      title: label,
      'data-cup': cup.position,
    },
    isNumbered ? h('figcaption', { 'aria-hidden': true }, cup.position) : smallBoard(scene),
    h(
      'svg.vessel',
      { viewBox: '0 0 100 148', role: 'img', 'aria-label': label },
      h('ellipse.shadow', { cx: 50, cy: 111, rx: 39, ry: 4.5 }),
      h('path.glass', { d: GLASS }),
      news && h('path.flash', { key: news.lesson, class: verdict(news.added), d: GLASS }),
      heap(inside, look),
      h('ellipse.rim', { cx: 50, cy: 12, rx: 43, ry: 5.5 }),
      drawn && ball(look(drawn), 50, BEFORE, 13, { key: 'drawn', class: 'drawn' }),
      change && outcome(look(change.ball), change.added),
    ),
    !isWritten(spec) && h('ul.tally', { 'aria-hidden': true }, tally(cup, look)),
  );
}

/** @param {number} added */
const verdict = (added) => (added > 0 ? 'reward' : added < 0 ? 'punishment' : 'neutral');

/** The balls in rows from the floor, thinned in proportion if they do not fit. @param {Wire.Cup['balls']} balls @param {(move: string) => Look} look */
function heap(balls, look) {
  const total = balls.reduce((sum, { count }) => sum + count, 0);
  const { across, most } = PACKINGS.find((packing) => total <= packing.most) ?? PACKINGS[PACKINGS.length - 1];
  const thinned = (/** @type {number} */ count) => Math.max(Math.sign(count), Math.round((count * most) / total));
  const moves = balls.flatMap(({ move, count }) => range(total > most ? thinned(count) : count).map(() => move));
  const radius = 32 / across;
  const places = range(10).flatMap((row) => {
    const length = across - (row % 2);
    const spread = 2 * radius * (1 + row * radius * 0.0052);
    return range(length).map((index) => [50 + (index - (length - 1) / 2) * spread, FLOOR - radius * (1 + row * 1.68)]);
  });
  return moves.slice(0, most + 1).map((move, at) => ball(look(move), places[at][0], places[at][1], radius - 0.3));
}

/** The ball goes back with a twin, goes back alone, or is taken away. A note of it stays. @param {Look} look @param {number} added */
function outcome(look, added) {
  return h(
    'g.outcome',
    { key: 'outcome', class: verdict(added) },
    h('g.note', {}, ball(look, 32, BEFORE, 10), h('text.amount', { x: 63, y: BEFORE }, signed(added))),
    ball(look, 50, BEFORE, 13, { class: 'leaving' }),
    added > 0 && ball(look, 78, BEFORE, 13, { class: 'leaving twin' }),
  );
}

/** The exact counts: all of them, or the largest few. @param {Wire.Cup} cup @param {(move: string) => Look} look */
function tally({ balls }, look) {
  const largest = [...balls].sort((a, b) => b.count - a.count).slice(0, MOST_TALLIED - 1);
  const entry = (/** @type {Wire.Cup['balls'][0]} */ { move, count }) =>
    h(
      'li',
      { class: count === 0 && 'none' },
      inlineBall(look(move)),
      look(move).label !== move && h('small', {}, move),
      `×${number(count)}`,
    );
  return [(balls.length > MOST_TALLIED ? largest : balls).map(entry), balls.length > MOST_TALLIED && h('li', {}, '…')];
}
