// The two lines under the players: how the game stands, and what has just happened.

/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { h } from '../lib/dom.js';
import { counting, narrate } from '../lib/spec.js';
import { known, t } from '../lib/words.js';
import { inlineBall, lookOf } from '../machine/balls.js';
import { insightInWords } from '../machine/insight.js';
import { endingOf, lessonOf, playerName, resultOf } from './results.js';

/** @param {Visit} visit @param {Showing} game */
export function commentary(visit, game) {
  const { record, seat } = game;
  const insight = visit.machine.insightOf(game.lesson);
  const remarks = record
    ? [endingOf(record), lessonOf(record, game.lesson), insight && insightInWords(visit.spec, insight)]
    : [];
  return h(
    'div.commentary',
    { role: 'status', class: [record && 'over', record && seat !== null && record.winner === seat && 'won'] },
    h('p.headline', {}, record ? resultOf(visit.spec, record, seat) : standing(visit, game)),
    h('p.remark', {}, record ? remarks.filter(Boolean).join(' ') : latest(visit, game)),
  );
}

/** @param {Visit} visit @param {Showing} game */
function standing({ room, spec }, { table: { turn, players }, seat }) {
  if (!turn) return '…';
  const mover = players[turn.seat];
  if (room.settings.pace === 'paused') return t('turn.paused');
  if (turn.seat === seat) return t(spec.name === 'pegs' ? 'turn.jump' : 'turn.yours');
  if (mover.kind !== 'machine') return t('turn.other', { name: playerName(mover.name) });
  return t(room.settings.pace === 'steps' ? 'turn.step' : 'turn.machine');
}

/** @param {Visit} visit @param {Showing} game */
function latest({ spec, machine }, { drawing, draws, last, table }) {
  const ballOf = (/** @type {Wire.BallDrawn} */ { cup, ball }) =>
    !machine.usesPatterns && inlineBall(lookOf(spec, cup, ball));
  if (drawing) {
    const name = drawing.drawn.cup.position;
    return [ballOf(drawing.drawn), counting(spec) ? t('drew.from', { name }) : t('drew')];
  }
  if (!last) return known('noLesson', table.no_lesson ?? '');
  const [mover, draw] = [table.players[last.seat], draws.at(-1)];
  return [mover.kind === 'machine' && draw && ballOf(draw.drawn), narrate(spec, playerName(mover.name), last)];
}
