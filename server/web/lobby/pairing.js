// One tap to a game with another person.

/** @import { Choice } from '../lib/controls.js' */
import { menu, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { GAMES, gameName, readSpec } from '../lib/spec.js';
import { inBrowser } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { CLOCKS, clockText } from '../room/terms.js';
import { say } from './words.js';

const QUICK_CLOCKS = ['3m', '10m'];
const FOR_TWO = GAMES.filter((game) => game !== 'pegs' && game !== 'triangle');

/** Every server has a room for each game, under the game's name. @param {Wire.RoomListing[]} rooms */
export function pairing(rooms) {
  const waitingIn = (/** @type {string} */ game) => rooms.find(({ name }) => name === game)?.seeks ?? 0;
  const choice = (/** @type {string} */ game) => {
    const [name, n] = [gameName(readSpec(game)), waitingIn(game)];
    return /** @type {Choice} */ ([game, n > 0 ? `${name} · ${t('lobby.waiting', { n })}` : name]);
  };
  const chosen = FOR_TWO.find((game) => game === inBrowser.get('game')) ?? 'connect4';
  const onchange = withValue((game) => inBrowser.set('game', game));
  const link = (/** @type {string} */ query, /** @type {string} */ label, kind = '') =>
    h('a.button', { href: `${roomPath(chosen)}?${query}`, class: kind }, label);
  const join = (/** @type {string} */ game) =>
    h(
      'a.crowd',
      { key: game, href: `${roomPath(game)}?pair` },
      say('someoneWaits', { game: gameName(readSpec(game)) }),
    );
  return h(
    'section.pairing.card.stack',
    {},
    h('h2', {}, say('person')),
    menu(say('whichGame'), FOR_TWO.map(choice), chosen, { onchange }),
    link('pair', say('pair'), 'primary'),
    h(
      'div.quick',
      {},
      QUICK_CLOCKS.map((name) => link(`pair=${name}`, clockText(CLOCKS.get(name)))),
    ),
    h('div.quick', {}, link('new=friend', say('friend')), link('local', say('oneScreen'))),
    FOR_TWO.filter((game) => waitingIn(game) > 0).map(join),
  );
}
