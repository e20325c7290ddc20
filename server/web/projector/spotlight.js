// The game whose balls are set before the cups.

/** @import { Showing } from '../room/showing.js' */
/** @import { Visit } from '../room/visit.js' */
import { smallBoard } from '../boards/board.js';
import { say } from '../host/words.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { commentary } from '../room/commentary.js';
import { playerName } from '../room/results.js';

/** @param {Visit} visit @param {Showing | null} game */
export function spotlight(visit, game) {
  if (!game) return h('section.card.spotlight', {}, h('p.empty', {}, whoIsAwaited(visit)));
  const { position, players, moves } = game.table;
  return h(
    'section.card.spotlight',
    {},
    h('h2', {}, players.map(({ name }) => playerName(name)).join(' – ')),
    smallBoard({ spec: visit.spec, position, last: game.last, moves, deciding: visit.decidingSquares(game.record) }),
    commentary(visit, game),
  );
}

/** @param {Visit} visit */
function whoIsAwaited({ class: { pupils, spotlight }, room }) {
  const name = pupils.find(({ visitor }) => visitor === spotlight)?.name;
  if (name) return say('volunteer.awaited', { name });
  return room.settings.pace === 'steps' ? say('volunteer.wanted') : t('projector.noGame');
}
