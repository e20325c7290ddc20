// Who is ahead: in words, and as a bar that the two seats share.

/** @import { Spec } from '../lib/spec.js' */
/** @import { Showing } from '../room/showing.js' */
/** @import { Annotations } from './annotations.js' */
import { h } from '../lib/dom.js';
import { hasScore, isSolitary } from '../lib/spec.js';
import { signed, t } from '../lib/words.js';
import { endingOf, resultOf, seatName } from '../room/results.js';
import { shareOf } from './annotations.js';
import { say } from './words.js';

/** @typedef {{spec: Spec, game: Showing, annotations: Annotations, at: number}} Moment A game after `at` moves. */
/** @typedef {{value: number | null, exact: boolean}} Valued The value is the margin of seat 0. */

/** An estimate that is nearer to the middle of the bar than this counts as level. */
const LEVEL = 0.03;

/** @param {Showing} game @param {number} seat */
export const nameAt = (game, seat) => seatName(game.table.players, seat);

/** @param {number} value */
const rounded = (value) => Math.round(10 * value) / 10;

/** @param {Moment} moment @param {Valued | null} view */
export function lead(moment, view = moment.annotations.verdict(moment.at)) {
  const { spec, game, at } = moment;
  const record = at === game.table.moves.length ? game.record : null;
  // A game from a file may break off with no ending.
  if (record?.ending) {
    const words = [resultOf(spec, record, null), endingOf(record)].filter(Boolean).join(' ');
    return headline(spec, words, record.winner === null ? 0.5 : 1 - record.winner);
  }
  if (typeof view?.value === 'number' && !isSolitary(spec)) return prospects(spec, game, view);
  const mover = (game.ply(at) ?? game.table.turn)?.seat;
  return headline(spec, mover === undefined ? '…' : t('turn.other', { name: nameAt(game, mover) }), null);
}

/** @param {Spec} spec @param {Showing} game @param {Valued} view */
export function prospects(spec, game, { value, exact }) {
  const share = shareOf(hasScore(spec), value ?? 0);
  if (!value || (!exact && Math.abs(share - 0.5) < LEVEL)) {
    return headline(spec, say(exact ? 'lead.drawn' : 'lead.level'), share);
  }
  const values = { name: nameAt(game, Number(value < 0)), n: rounded(Math.abs(value)) };
  const kind = exact ? 'lead.wins' : 'lead.ahead';
  return headline(spec, say(hasScore(spec) ? `${kind}By` : kind, values), share);
}

/** @param {Spec} spec @param {string} words @param {number | null} share Null while nobody has judged. */
const headline = (spec, words, share) =>
  h(
    'div.lead',
    {},
    h('p.headline', {}, words),
    !isSolitary(spec) &&
      h(
        'div.lead-bar',
        { class: share === null && 'unjudged' },
        h('i', { style: { width: `${100 * (share ?? 0.5)}%` } }),
      ),
  );

/** A value as one seat sees it. @param {Spec} spec @param {Valued} view @param {number} seat */
export function valueFor(spec, { value, exact }, seat) {
  if (value === null) return '';
  const own = seat === 0 ? value : -value;
  if (hasScore(spec) || isSolitary(spec)) return rounded(own) === 0 ? '0' : signed(rounded(own));
  if (exact) return say(own > 0 ? 'value.win' : own < 0 ? 'value.loss' : 'value.draw');
  return signed(Math.round(100 * own) / 100);
}
