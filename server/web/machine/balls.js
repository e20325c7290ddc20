// A ball. Its move is written on it, so that colour is never the only difference.
// In a game from a file it is a plain bead, and its cup's board shows the move.

/** @import { Spec } from '../lib/spec.js' */
import { h } from '../lib/dom.js';
import { counting, isWritten } from '../lib/spec.js';

/** @typedef {{colour: number, label: string}} Look */

const COLOURS = 9;

/** A move that is too long to write on a ball gets a letter. @param {Spec} spec @param {Wire.Cup} cup @param {string} move @returns {Look} */
export function lookOf(spec, cup, move) {
  const moves = counting(spec)?.amounts ?? cup.balls.map((balls) => balls.move);
  const index = Math.max(0, moves.indexOf(move));
  const label = move.length <= 2 ? move : String.fromCharCode(65 + (index % 26));
  // A pit keeps its colour in every cup, whichever other pits are empty there.
  const isPit = !counting(spec) && !isWritten(spec) && /^[1-9]$/.test(move);
  return { colour: (isPit ? Number(move) - 1 : index) % COLOURS, label: isWritten(spec) ? '' : label };
}

/** @param {Look} look @param {number} x @param {number} y @param {number} radius @param {import('../lib/dom.js').Props} props */
export const ball = ({ colour, label }, x, y, radius, props = {}) =>
  h(
    'g.ball',
    props,
    h('circle', { class: `colour-${colour}`, cx: x, cy: y, r: radius }),
    h('text', { class: `on-${colour}`, x, y, 'font-size': radius * (label.length > 1 ? 1 : 1.3) }, label),
  );

/** A ball within a line of text. @param {Look} look */
export const inlineBall = (look) =>
  h('svg.inline-ball', { viewBox: '0 0 22 22', 'aria-hidden': true }, ball(look, 11, 11, 10));
