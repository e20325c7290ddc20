// The evaluations of a game, move by move. Up is good for the first seat.

/** @import { Moment } from './lead.js' */
import { h } from '../lib/dom.js';
import { hasScore, isSolitary } from '../lib/spec.js';
import { goToMove } from '../room/moves.js';
import { shareOf } from './annotations.js';
import { nameAt } from './lead.js';
import { say } from './words.js';

/** A game in progress has room for this many moves, so that its first few are not stretched. */
const FEWEST_MOVES = 20;

/** @param {Moment} moment */
export function graph({ spec, game, annotations, at }) {
  const count = game.table.moves.length;
  const valued = (/** @type {number | null} */ seat) =>
    annotations.of(seat, count).filter(({ value }) => value !== null);
  const [judged, ...own] = [null, 0, 1].map(valued);
  if (isSolitary(spec) || [judged, ...own].every((views) => views.length === 0)) return null;
  const width = Math.max(count, game.isOver ? 1 : FEWEST_MOVES);
  const point = (/** @type {Wire.Annotation} */ { ply, value }) =>
    `${ply + 1} ${(100 * (1 - shareOf(hasScore(spec), value ?? 0))).toFixed(1)}`;
  const line = (/** @type {Wire.Annotation[]} */ views) => `M0 50${views.map((view) => `L${point(view)}`).join('')}`;
  const area = `${line(judged)}V50z`;
  const half = (/** @type {number} */ seat) =>
    h(
      'svg',
      { y: 50 * seat, width, height: 50, viewBox: `0 ${50 * seat} ${width} 50`, preserveAspectRatio: 'none' },
      h('path.area', { class: `side-${seat}`, d: area }),
    );
  const onclick = (/** @type {MouseEvent} */ { clientX, currentTarget }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    goToMove(game, Math.round((width * (clientX - box.x)) / box.width));
  };
  const key = (/** @type {string} */ kind, /** @type {string} */ label) => h('li', { class: kind }, label);
  return h(
    'figure.evaluations',
    {},
    h(
      'svg',
      { viewBox: `0 0 ${width} 100`, preserveAspectRatio: 'none', role: 'img', 'aria-label': say('graph'), onclick },
      [0, 1].map(half),
      h('path.axis', { d: `M0 50H${width}` }),
      own.map((views, seat) => views.length > 0 && h('path.own', { class: `side-${seat}`, d: line(views) })),
      h('path.cursor', { d: `M${at} 0V100` }),
      judged.map((view) => view.mark !== null && h('path.slip', { d: `M${point(view)}h0` })),
    ),
    [0, 1].map((seat) => h('small.pole', { class: `side-${seat}` }, say('graph.ahead', { name: nameAt(game, seat) }))),
    h(
      'ul.legend',
      {},
      judged.length > 0 && key('judge', say('graph.server')),
      own.map((views, seat) => views.length > 0 && key(`side-${seat}`, say('graph.own', { name: nameAt(game, seat) }))),
    ),
  );
}
