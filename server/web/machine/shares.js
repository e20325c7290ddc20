// A machine with pattern cups has no cup to point at, so each move's share of the draw is drawn on the board.

/** @import { Shares } from '../boards/parts.js' */
/** @import { Spec } from '../lib/spec.js' */
import { smallBoard } from '../boards/board.js';
import { h } from '../lib/dom.js';
import { percent, t } from '../lib/words.js';

/** @typedef {{position: string, shares: Shares}} Weighing */

const MOST_LISTED = 6;

/** @param {import('../room/showing.js').Draw} draw @returns {Weighing} */
export function weighingOf({ position, seat, drawn: { cup, ball } }) {
  const total = cup.balls.reduce((sum, { count }) => sum + count, 0) || 1;
  const of = new Map(cup.balls.map(({ move, count }) => [move, count / total]));
  return { position, shares: { seat, drawn: ball, of } };
}

/** @param {Wire.Choice[]} choices @param {number} seat @param {string} drawn @returns {Shares} */
export const sharesOf = (choices, seat, drawn) => ({
  seat,
  drawn,
  of: new Map(choices.map(({ move, share }) => [move, share])),
});

/** @param {Spec} spec @param {Weighing | null} weighing @param {number} [seat] */
export function sharesFigure(spec, weighing, seat) {
  if (!weighing) return h('p.empty', {}, t('machine.noDraw'));
  const { position, shares } = weighing;
  const bar = (/** @type {[string, number]} */ [move, share]) =>
    h(
      'li',
      { class: move === shares.drawn && 'drawn' },
      h('b', {}, move),
      h('span.bar', { style: { '--share': share } }),
      percent(share),
    );
  const likeliest = [...shares.of].sort((a, b) => b[1] - a[1]).slice(0, MOST_LISTED);
  return h(
    'figure.weighing',
    {},
    smallBoard({ spec, position, shares, seat }),
    h('figcaption', {}, h('p.faint', {}, t('machine.shares')), h('ol.bars', {}, likeliest.map(bar))),
  );
}
