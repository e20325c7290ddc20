// The terms of a game: as a form or an address gives them, and in words.

/** @import { Showing } from './showing.js' */
import { duration, number, t } from '../lib/words.js';

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];

/** @param {number} minutes @param {number} seconds */
const total = (minutes, seconds) => ({ total: { start_ms: minutes * MINUTE_MS, increment_ms: seconds * 1000 } });
/** @param {number} limit_ms */
const eachMove = (limit_ms) => ({ each_move: { limit_ms } });

/** @type {Map<string, Wire.TimeControl>} */
export const CLOCKS = new Map(
  Object.entries({
    '30s': eachMove(30_000),
    '1m': total(1, 1),
    '3m': total(3, 2),
    '10m': total(10, 5),
    '1d': eachMove(DAY_MS),
    '3d': eachMove(3 * DAY_MS),
    '7d': eachMove(7 * DAY_MS),
    '14d': eachMove(14 * DAY_MS),
  }),
);

/** @param {{clock?: string | null, rated?: unknown, seat?: string | null}} choices @returns {Wire.Terms} */
export const termsOf = ({ clock, rated, seat }) => ({
  clock: CLOCKS.get(clock ?? '') ?? null,
  rated: Boolean(rated),
  seat: seat === '0' || seat === '1' ? Number(seat) : null,
});

/** Whether absence never loses a game with this clock. @param {Wire.TimeControl | null | undefined} clock */
export const isSlow = (clock) => Boolean(clock && 'each_move' in clock && clock.each_move.limit_ms >= HOUR_MS);

/** Whether minutes count in a game. @param {Showing} game */
export const isTicking = ({ table, note, isOver }) =>
  table.clock !== null && !isSlow(table.clock) && !note?.waiting && !isOver;

/** @param {Wire.TimeControl | null | undefined} clock */
export function clockText(clock) {
  if (!clock) return t('terms.noClock');
  if ('each_move' in clock) return t('terms.eachMove', { time: duration(clock.each_move.limit_ms) });
  return `${number(clock.total.start_ms / MINUTE_MS)} min + ${number(clock.total.increment_ms / 1000)} s`;
}

/** @param {Wire.Terms} terms @param {boolean} [isMaker] The seat in an offer's terms is its maker's. */
export function termsInWords({ clock, rated, seat = null }, isMaker) {
  const order = seat === null ? [] : [t((seat === 0) === Boolean(isMaker) ? 'terms.youFirst' : 'terms.youSecond')];
  return [clockText(clock), t(rated ? 'start.rated' : 'terms.unrated'), ...order];
}
