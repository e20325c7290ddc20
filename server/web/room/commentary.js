// The two lines by the board: how the game stands, and what has just happened.

/** @import { Spec } from '../lib/spec.js' */
/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { h } from '../lib/dom.js';
import { counting, narrate } from '../lib/spec.js';
import { known, t } from '../lib/words.js';
import { inlineBall, lookOf } from '../machine/balls.js';
import { insightInWords } from '../machine/insight.js';
import { endingOf, lessonOf, resultOf, seatName } from './results.js';

/** @param {Visit} visit @param {Showing} game @param {number} at How many moves are on the board. */
export function commentary(visit, game, at = game.table.moves.length) {
  const [{ record, table }, seat] = [game, game.isOnOneScreen ? null : game.seat];
  /** @type {(classes: unknown[], headline: string, remark: import('../lib/dom.js').Child) => import('../lib/dom.js').View} */
  const lines = (classes, headline, remark) =>
    h('div.commentary', { role: 'status', class: classes }, h('p.headline', {}, headline), h('p.remark', {}, remark));
  if (at < table.moves.length) {
    return lines([], t('replay.at', { at, n: table.moves.length }), told(visit.spec, game, at - 1));
  }
  if (!record) return lines([], standing(visit, game), latest(visit, game));
  const insight = visit.machine.insightOf(game.lesson);
  const isWithMachine = record.lesson !== null || record.players.includes('machine');
  const remarks = [
    record.ending === 'played' ? !isWithMachine && told(visit.spec, game, at - 1) : endingOf(record),
    lessonOf(record, game.lesson),
    insight && insightInWords(visit.spec, insight),
  ];
  const classes = ['over', seat !== null && record.winner === seat && 'won'];
  return lines(classes, resultOf(visit.spec, record, seat), remarks.filter(Boolean).join(' '));
}

/** @param {Visit} visit @param {Showing} game */
function standing({ room, spec }, { table: { turn, players }, seat, isOnOneScreen }) {
  if (!turn) return '…';
  const mover = players[turn.seat];
  if (room.settings.pace === 'paused') return t('turn.paused');
  if (turn.seat === seat && !isOnOneScreen) return t(spec.name === 'pegs' ? 'turn.jump' : 'turn.yours');
  if (mover.kind !== 'machine') return t('turn.other', { name: seatName(players, turn.seat) });
  return t(room.settings.pace === 'steps' ? 'turn.step' : 'turn.machine');
}

/** @param {Visit} visit @param {Showing} game */
function latest({ spec, machine }, game) {
  const { drawing, draws, table } = game;
  const ballOf = (/** @type {Wire.BallDrawn} */ { cup, ball }) =>
    !machine.usesPatterns && inlineBall(lookOf(spec, cup, ball));
  // The answer may come before the eye has left the board, so a capture is told for one move longer.
  const capture = (/** @type {number} */ index) =>
    game.ply(index)?.effects.some(({ kind }) => kind === 'captured') && `${told(spec, game, index)} `;
  const index = table.moves.length - 1;
  if (drawing) {
    const name = drawing.drawn.cup.position;
    return [capture(index), ballOf(drawing.drawn), counting(spec) ? t('drew.from', { name }) : t('drew')];
  }
  if (index < 0) return known('noLesson', table.no_lesson ?? '');
  const draw = draws.find(({ moves }) => moves.length === index);
  return [capture(index - 1), draw && ballOf(draw.drawn), told(spec, game, index)];
}

/** A move and what it did. @param {Spec} spec @param {Showing} game @param {number} index */
export function told(spec, game, index) {
  const ply = game.ply(index);
  return ply && narrate(spec, seatName(game.table.players, ply.seat), ply);
}
