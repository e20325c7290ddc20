// The lower half of a room: people, chat, games, the leaderboard, the link and the host's controls.

/** @import { Child } from '../lib/dom.js' */
/** @import { Player } from './player.js' */
import { address } from '../lib/address.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { lazy } from '../lib/lazy.js';
import { inTab } from '../lib/storage.js';
import { known } from '../lib/words.js';
import { roomChat } from './chat.js';
import { invite } from './invite.js';
import { people } from './people.js';

/** @typedef {{view: () => Child, isHidden?: () => boolean}} Tab */

const hosting = lazy(() => import('../host/panel.js'));
const archive = lazy(() => import('./archive.js'));

/** @param {Player} player */
export function roomTabs(player) {
  const { visit } = player;
  /** @type {Record<string, Tab>} */
  const tabs = {
    host: { view: () => hosting()?.hostPanel(visit), isHidden: () => !visit.isHost },
    people: { view: () => people(visit) },
    chat: { view: () => roomChat(visit), isHidden: () => visit.room.settings.chat === 'off' },
    games: { view: () => archive()?.gamesTab(visit) },
    ranks: { view: () => archive()?.ranksTab(visit) },
    invite: { view: () => invite(visit) },
  };

  return () => {
    const names = Object.keys(tabs).filter((name) => !tabs[name].isHidden?.());
    const open = names.find((name) => name === address.get('tab')) ?? names[0];
    const [lastSaid, lastRead] = [String(visit.chat.at(-1)?.at_ms ?? 0), `read:${visit.roomName}`];
    if (open === 'chat' || inTab.get(lastRead) === null) inTab.set(lastRead, lastSaid);
    const tab = (/** @type {string} */ name) =>
      button(known('tab', name), () => address.amend({ tab: name, mine: null, before: null }), {
        key: name,
        class: name === 'chat' && Number(lastSaid) > Number(inTab.get(lastRead)) && 'unread',
        'aria-pressed': name === open,
      });
    return h(
      'section.card.tabs',
      {},
      h('nav', {}, names.map(tab)),
      h('h2.unseen-text', {}, known('tab', open)),
      h('div.stack', { key: open }, tabs[open].view()),
    );
  };
}
