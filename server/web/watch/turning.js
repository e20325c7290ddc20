// The moves on which a game turned, in words.

/** @import { Moment } from './lead.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { hasScore } from '../lib/spec.js';
import { goToMove } from '../room/moves.js';
import { shareOf } from './annotations.js';
import { nameAt, valueFor } from './lead.js';
import { moveName } from './plan.js';
import { say } from './words.js';

/** A move that leaves the leader ahead still counts if it gives away this much of the bar. */
const LARGE_LOSS = 0.12;
const MOST_LISTED = 6;

/** @param {Moment} moment */
export function turningPoints(moment) {
  const { spec, game, annotations } = moment;
  const judged = annotations.of(null, game.table.moves.length).filter(({ ply }) => game.ply(ply));
  if (judged.length === 0) return null;
  const share = (/** @type {number | null} */ value) => shareOf(hasScore(spec), value ?? 0);
  const loss = (/** @type {Wire.Annotation} */ { value, better }) =>
    better ? Math.abs(share(better.value) - share(value)) : 0;
  const weight = (/** @type {Wire.Annotation} */ view) => Number(view.mark !== null) + loss(view);
  const heaviest = judged.filter((view) => weight(view) >= LARGE_LOSS).sort((a, b) => weight(b) - weight(a));
  const line = (/** @type {Wire.Annotation} */ view) =>
    h(
      'li',
      { key: view.ply, class: `side-${game.ply(view.ply)?.seat}` },
      button(slipInWords(moment, view), () => goToMove(game, view.ply)),
    );
  const listed = heaviest.slice(0, MOST_LISTED).sort((a, b) => a.ply - b.ply);
  return h(
    'section.turning',
    {},
    h('h3', {}, say('turning')),
    listed.length > 0 ? h('ol', {}, listed.map(line)) : h('p.faint', {}, say('turning.none')),
  );
}

/** @param {Moment} moment @param {Wire.Annotation} view One that has a better move. */
export function slipInWords({ spec, game }, view) {
  const { seat = 0, move = '' } = game.ply(view.ply) ?? {};
  const { better, mark } = view;
  return say(mark === '??' ? 'turning.blunder' : mark === '?' ? 'turning.mistake' : 'turning.loss', {
    n: view.ply + 1,
    name: nameAt(game, seat),
    move: moveName(move),
    value: valueFor(spec, view, seat),
    better: moveName(better?.move ?? ''),
    best: better ? valueFor(spec, better, seat) : '',
  });
}
