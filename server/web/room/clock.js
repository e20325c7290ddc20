// Clocks and other countdowns. They stand still while the server is out of reach, as its own do while it is down.

/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { h } from '../lib/dom.js';
import { redrawWithin } from '../lib/screen.js';
import { duration } from '../lib/words.js';

const LOW_MS = 10_000;
const HOUR_MS = 3_600_000;

/** If it is the phone that has no network, the server's clocks run on. @param {Visit['session']} session */
const stoppedAt = (session) => (navigator.onLine ? session.offlineSince : null);

/** What is left of a countdown of the table. @param {Visit} visit @param {Showing} game @param {number} heardMs */
export function countDown({ session, room }, game, heardMs) {
  if (room.settings.pace === 'paused') return heardMs;
  const leftMs = game.countDown(heardMs, stoppedAt(session) ?? performance.now());
  if (leftMs > 0 && stoppedAt(session) === null) redrawWithin(leftMs < HOUR_MS ? leftMs % 1000 : 30_000);
  return leftMs;
}

/** @param {Showing} game @param {number} seat */
const isRunning = ({ table, note }, seat) => table.turn?.seat === seat && !note?.clock_stopped && !note?.waiting;

/** Null if the seat has no clock. @param {Visit} visit @param {Showing} game @param {number} seat */
export function timeLeft(visit, game, seat) {
  const heardMs = game.table.left_ms[seat];
  return heardMs !== null && isRunning(game, seat) ? countDown(visit, game, heardMs) : heardMs;
}

/** @param {Visit} visit @param {Showing} game @param {number} seat */
export function clock(visit, game, seat) {
  const leftMs = timeLeft(visit, game, seat);
  if (leftMs === null) return null;
  const runs = isRunning(game, seat) && stoppedAt(visit.session) === null;
  const classes = [runs && 'running', leftMs <= LOW_MS && 'low', leftMs >= HOUR_MS && 'long'];
  return h('span.clock', { role: 'timer', class: classes }, timeText(leftMs));
}

/** @param {number} leftMs */
export function timeText(leftMs) {
  if (leftMs >= HOUR_MS) return duration(Math.ceil(leftMs / 60_000) * 60_000, 'narrow');
  const seconds = Math.ceil(leftMs / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
