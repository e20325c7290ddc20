// Who sits at a table, with their points and their time.

/** @import { Spec } from '../lib/spec.js' */
/** @import { Showing } from './showing.js' */
import { hasOwnPieces, seatPiece } from '../boards/grid/pieces.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/screen.js';
import { hasScore } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { playerName } from './results.js';

const TICK_MS = 250;
let tick = 0;

/** @param {Spec} spec @param {Showing} game */
export function seats(spec, game) {
  const { players, score, turn } = game.table;
  const plate = (/** @type {Wire.Player} */ { name, rating, away_ms }, /** @type {number} */ seat) => {
    const notes = [rating && Math.round(rating.value), away_ms !== null && t('away')];
    const shown = seat === game.seat ? t('you') : name;
    return seatPlate(spec, { seat, name: shown, points: score[seat], isToMove: turn?.seat === seat }, [
      h('small', {}, notes.filter(Boolean).join(' · ')),
      clock(game, seat),
    ]);
  };
  const plates = players.map(plate);
  return h('div.seats', {}, game.seat === 1 ? plates.reverse() : plates);
}

/**
 * @param {Spec} spec @param {{seat: number, name: string, points: number, isToMove: boolean}} sitter
 * @param {import('../lib/dom.js').Child[]} [extras] A note under the name, and a clock.
 */
export function seatPlate(spec, { seat, name, points, isToMove }, [note, time] = []) {
  return h(
    'div.seat',
    { class: isToMove && 'to-move' },
    ['reversi', 'dots'].includes(spec.name) && h('span.token', { class: `${spec.name}-${seat}` }),
    spec.facts?.board && hasOwnPieces(spec) && seatPiece(spec.facts.board, seat),
    h('span.who', {}, h('bdi', {}, playerName(name)), note),
    time,
    hasScore(spec) && h('b.points', {}, points),
  );
}

/** @param {Showing} game @param {number} seat */
function clock({ table, heardAt }, seat) {
  const stored = table.left_ms[seat];
  if (stored === null) return null;
  const isRunning = table.turn?.seat === seat;
  if (isRunning) {
    clearTimeout(tick);
    tick = setTimeout(redraw, TICK_MS);
  }
  const seconds = Math.max(0, Math.ceil((stored - (isRunning ? performance.now() - heardAt : 0)) / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return h('span.clock', { role: 'timer', class: seconds <= 10 && 'low' }, text);
}
