// The lower half of a room: people, chat, games, the leaderboard, the link and the host's controls.

/** @import { Child } from '../lib/dom.js' */
/** @import { Player } from './player.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { lazy } from '../lib/lazy.js';
import { known } from '../lib/words.js';
import { gamesTab, ranksTab } from './archive.js';
import { chat } from './chat.js';
import { invite } from './invite.js';
import { people } from './people.js';

/** @typedef {{view: () => Child, read?: () => unknown, isHidden?: () => boolean}} Tab */

const hosting = lazy(() => import('../host/panel.js'));

/** @param {Player} player */
export function roomTabs(player) {
  const { visit } = player;
  /** @type {Record<string, Tab>} */
  const tabs = {
    host: { view: () => hosting()?.hostPanel(visit), isHidden: () => !visit.isHost },
    people: { view: () => people(player) },
    chat: { view: () => chat(visit), isHidden: () => visit.room.settings.chat === 'off' },
    games: gamesTab(player),
    ranks: ranksTab(player),
    invite: { view: () => invite(visit) },
  };
  let [chosen, lastReadMs] = ['', Date.now()];
  player.onResult = () => tabs[chosen]?.read?.();

  return () => {
    const names = Object.keys(tabs).filter((name) => !tabs[name].isHidden?.());
    const open = names.includes(chosen) ? chosen : names[0];
    const lastSaidMs = visit.chat.at(-1)?.at_ms ?? 0;
    if (open === 'chat') lastReadMs = lastSaidMs;
    const tab = (/** @type {string} */ name) =>
      button(known('tab', name), () => tabs[(chosen = name)].read?.(), {
        key: name,
        class: name === 'chat' && lastSaidMs > lastReadMs && 'unread',
        'aria-pressed': name === open,
      });
    return h('section.card.tabs', {}, h('nav', {}, names.map(tab)), h('div.stack', { key: open }, tabs[open].view()));
  };
}
