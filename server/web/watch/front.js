// The live game on the front page.

import { smallBoard } from '../boards/board.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { gameTitle } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { Broadcast } from './broadcast.js';
import { lead, nameAt } from './lead.js';
import { liveliest } from './rooms.js';
import { say } from './words.js';

useStyle('watch/lead.css');
useStyle('watch/front.css');

/** @type {Broadcast | undefined} */
let broadcast;

/** A tab that nobody sees keeps no exhibition going. */
const follow = () => ({ topics: document.hidden ? ['preview'] : ['preview', 'tv', 'exhibition', 'commentary'] });

/** The room is chosen once, so that nothing changes under a finger. @param {Wire.RoomListing[]} rooms */
export function liveGame(rooms) {
  const room = broadcast?.visit.roomName ?? liveliest(rooms);
  if (room === null) return null;
  broadcast ??= tuneIn(room);
  const path = roomPath(room);
  return [
    h('a.live-board', { href: `${path}/tv`, tabindex: -1, 'aria-hidden': true }, picture(broadcast)),
    words(broadcast),
    h(
      'div.row',
      {},
      h('a.button.primary', { href: `${path}/watch` }, say('front.pick')),
      h('a.button', { href: `${path}/tv` }, say('front.watch')),
    ),
  ];
}

/** @param {string} room */
function tuneIn(room) {
  const tuned = new Broadcast(room, follow);
  addEventListener('visibilitychange', () => tuned.visit.hasEntered && tuned.visit.follow(follow()));
  return tuned;
}

/** @param {Broadcast} broadcast */
const picture = ({ visit, game }) =>
  game && smallBoard({ spec: visit.spec, position: game.table.position, last: game.last, moves: game.table.moves });

/** @param {Broadcast} broadcast */
function words({ visit, game, annotations }) {
  if (!game) return h('div.live-words', {}, h('p.faint', {}, t('watch.nothing')));
  const name = (/** @type {unknown} */ _, /** @type {number} */ seat) =>
    h('bdi', { class: `side-${seat}` }, nameAt(game, seat));
  return h(
    'div.live-words',
    {},
    h('p.on-air', {}, say('front.live', { game: gameTitle(visit.spec) })),
    lead({ spec: visit.spec, game, annotations, at: game.table.moves.length }),
    h('p.sides', {}, game.table.players.map(name)),
  );
}
