// A room's view of its tournament: joining, and waiting for the next game.

/** @import { Player } from '../room/player.js' */
import { address } from '../lib/address.js';
import { button, field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { t } from '../lib/words.js';
import { playerName } from '../room/results.js';
import { hostButtons } from './controls.js';
import { heading } from './heading.js';
import { ranking } from './tables.js';
import { say } from './words.js';

/** @param {Player} player */
export function entryView(player) {
  const { visit, tournament: latest } = player;
  const { known, current } = latest;
  if (!known) return h('p.empty', {}, known === null ? say('none') : t('connecting'));
  const you = (/** @type {Wire.Entrant} */ { visitor }) => visitor === visit.me && t('you');
  return h(
    'div.stack.tournament',
    {},
    heading(known),
    current && ownPart(player, current),
    known.entrants.length > 0 && ranking(known.entrants, (entrant) => [playerName(entrant.name), you(entrant)]),
    h(
      'div.row',
      {},
      current && visit.isHost && hostButtons(latest, current),
      h('a.button', { href: `${roomPath(visit.roomName)}/standings` }, t('tournament.standings')),
      button(t('back'), () => address.go({}), { class: 'quiet' }),
    ),
  );
}

/** @param {Player} player @param {Wire.Tournament} tournament */
function ownPart({ visit, tournament: latest }, { id, state }) {
  if (latest.playsHere) {
    const leave = button(say('leave'), () => latest.send({ leave_tournament: { id } }));
    return h(
      'div.banner',
      { role: 'status' },
      h('p', {}, say(state === 'open' ? 'joined' : 'next')),
      state === 'open' && h('div.row', {}, leave),
    );
  }
  if (latest.isEntrant) return button(say('playHere'), () => latest.join(), { class: 'primary' });
  // Even where nicknames are generated, an entrant goes by the name that it gives.
  const join = async (/** @type {Record<string, string>} */ { name }) =>
    (!name || (await visit.try({ rename: { name } }))) && latest.join();
  const name = field(say('name'), { name: 'name', placeholder: visit.name, maxlength: 32 });
  return state === 'open' && form('inline', join, name, h('button.primary', {}, say('join')));
}
