// Who sits at a table, with their rating, their points and their time.

/** @import { Child } from '../lib/dom.js' */
/** @import { Spec } from '../lib/spec.js' */
/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { hasOwnPieces, seatPiece } from '../boards/grid/pieces.js';
import { skipsLeft } from '../boards/sowing.js';
import { h } from '../lib/dom.js';
import { hasScore } from '../lib/spec.js';
import { signed, t } from '../lib/words.js';
import { clock } from './clock.js';
import { playerName, seatName } from './results.js';

/** A seat after `at` moves. @param {Visit} visit @param {Showing} game @param {number} seat */
export function seatOf(visit, game, seat, at = game.table.moves.length) {
  const [{ players, score, turn, position }, next] = [game.table, game.ply(at)];
  const { rating, away_ms } = players[seat];
  const skips = skipsLeft(next?.before ?? position, seat);
  const isMine = seat === game.seat && !game.isOnOneScreen;
  const notes = [
    rating && h('span.rating', {}, String(Math.round(rating.value)), ratingChange(game.ratingChanges[seat])),
    visit.spec.name === 'bohnenspiel' && h('span', {}, t('seat.skips', { n: skips })),
    away_ms !== null && !isMine && !game.isOnOneScreen && h('span', {}, t('away')),
  ];
  const sitter = {
    seat,
    name: isMine ? t('you') : seatName(players, seat),
    points: (next?.score_before ?? score)[seat],
    isToMove: (next ?? turn)?.seat === seat,
  };
  return seatPlate(visit.spec, sitter, [h('small', {}, notes), clock(visit, game, seat)]);
}

/** The difference of the figures as they are shown, so that they add up. @param {Wire.RatingChange | undefined} change */
function ratingChange(change) {
  if (!change) return null;
  const gain = Math.round(change.after.value) - Math.round(change.before.value);
  return [' ', h('b', { class: gain < 0 ? 'loss' : 'gain' }, signed(gain))];
}

/**
 * @param {Spec} spec @param {{seat: number, name: string, points: number, isToMove: boolean}} sitter
 * @param {Child[]} [extras] A note beside the name, and a clock.
 */
export function seatPlate(spec, { seat, name, points, isToMove }, [note, time] = []) {
  return h(
    'div.seat',
    { class: isToMove && 'to-move' },
    ['reversi', 'dots'].includes(spec.name) && h('span.token', { class: `${spec.name}-${seat}` }),
    spec.facts?.board && hasOwnPieces(spec) && seatPiece(spec.facts.board, seat),
    h('span.who', {}, h('bdi', {}, playerName(name)), note),
    hasScore(spec) && h('b.points', {}, points),
    time,
  );
}
