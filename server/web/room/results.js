// Players and results in words.

/** @import { Spec } from '../lib/spec.js' */
import { isSolitary } from '../lib/spec.js';
import { known, t } from '../lib/words.js';

/** No visitor may take the machine's name or an agent's, so those can be translated. @param {string} name */
export function playerName(name) {
  const [, search = '', size, others = ''] = name.match(/^(\w+:\w+)=(\d+)(,.+)?$/) ?? [];
  const searcher = known('searcher', search, { n: Number(size) });
  if (searcher) return searcher + others.replace(/,/g, ', ');
  const [, room, n] = name.match(/^(?:machine|room)(?::([\w-]+))?(?:@(\d+))?$/) ?? [];
  if (n) return room ? t('borrowed.roomThen', { room, n: Number(n) }) : t('borrowed.past', { n: Number(n) });
  return room ? t('ranks.machine', { name: room }) : (known('player', name) ?? name);
}

/** Tells apart two players of one name. @param {(string | {name: string})[]} players @param {number} seat */
export function seatName(players, seat) {
  const names = players.map((player) => (typeof player === 'string' ? player : player.name));
  const name = playerName(names[seat]);
  return names[0] === names[1] ? t(seat === 0 ? 'twin.first' : 'twin.second', { name }) : name;
}

/** @param {Spec} spec @param {Wire.Record} record @param {number | null} seat The reader's own. */
export function resultOf(spec, { winner, players, position, ending }, seat) {
  if (ending === 'stopped') return t('result.stopped');
  if (isSolitary(spec)) {
    const n = position.split(' ')[0].replace(/[.#/]/g, '').length;
    return winner === 0 ? t('result.solved') : t(spec.name === 'pegs' ? 'result.pegs' : 'result.pieces', { n });
  }
  if (winner === null && ending === 'abandoned') return t('tournament.bothLost');
  if (winner === null) return t('result.draw');
  return winner === seat ? t('result.won') : t('result.winner', { name: seatName(players, winner) });
}

/** How it ended, if not by the rules. @param {Wire.Record} record */
export const endingOf = ({ ending, winner, players }) =>
  known('ending', ending, { name: playerName(players[winner === 0 ? 1 : 0] ?? '') });

/** @param {Wire.Record} record @param {Wire.Lesson | null} lesson */
export function lessonOf(record, lesson) {
  const n = lesson?.number ?? record.lesson;
  if (n === null) return known('noLesson', record.no_lesson ?? '');
  const added = lesson?.changes.reduce((sum, change) => sum + change.added, 0) ?? 0;
  const learned = t(added > 0 ? 'lesson.reward' : added < 0 ? 'lesson.punishment' : 'lesson.plain', {
    n,
    balls: Math.abs(added),
  });
  return lesson?.stand_in.length ? `${t('lesson.standIn')} ${learned}` : learned;
}
