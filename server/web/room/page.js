// A room: a game, the machine beside it, and the rest below.

import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { lazy } from '../lib/lazy.js';
import { roomTitle } from '../lib/links.js';
import { t } from '../lib/words.js';
import { machinePanel } from '../machine/panel.js';
import { banners } from './banners.js';
import { projectorLink } from './invite.js';
import { Player } from './player.js';
import { startView, waitingView } from './start.js';
import { tableView } from './table.js';
import { roomTabs } from './tabs.js';

const pacing = lazy(() => import('../host/pace.js'));

/** @param {string} room */
export default function roomPage(room) {
  const player = new Player(room);
  const { visit } = player;
  const tabs = roomTabs(player);
  followLink(player);
  const areTabsInSight = () => (document.querySelector('.tabs')?.getBoundingClientRect().top ?? 0) < innerHeight;
  setInterval(() => player.mindCrowd(areTabsInSight()), 500);

  return () => {
    const title = roomTitle(visit.roomName);
    if (!visit.hasEntered) return frame(visit.session, { title, kind: 'room' }, h('p.empty', {}, t('connecting')));
    const tools = [h('h1.room-name', {}, title), h('bdi.me', { title: t('people.name') }, visit.name)];
    return frame(
      visit.session,
      { title, kind: 'room', tools },
      visit.isHost && h('section.card.row.host-bar', {}, pacing()?.paceBar(visit), projectorLink(visit)),
      banners(player),
      h(
        'div.play',
        { class: visit.spec.name },
        h('section.card.stack.stage', { 'aria-label': t('table') }, stage(player)),
        machinePanel(visit.machine, player.replay ? null : player.shown),
      ),
      tabs(),
    );
  };
}

/** @param {Player} player */
function stage(player) {
  const { replay, waiting, watching, shown } = player;
  const keyed = (/** @type {string} */ key, /** @type {import('../lib/dom.js').Child} */ view) =>
    h('div.stack', { key }, view);
  if (replay)
    return keyed(
      'replay',
      replay.view(() => (player.replay = null)),
    );
  if (waiting) return keyed('waiting', waitingView(player, waiting));
  if (shown) return keyed(`table ${shown.table.id}`, tableView(player, shown));
  if (!watching) return keyed('start', startView(player));
  return [h('p.empty', {}, t('watch.nothing')), button(t('watch.stop'), () => player.watch(null))];
}

/** Takes up an invitation or opens a replay, once: a reload must not do it again. @param {Player} player */
function followLink(player) {
  const query = new URLSearchParams(location.search);
  const [seek, game] = [query.get('join'), query.get('game')];
  history.replaceState(null, '', location.pathname);
  if (seek) player.start('accept', { seek, rated: true });
  else if (game && /^\d{1,15}$/.test(game)) player.openReplay(Number(game));
}
