// A room: the view that the address names, the machine beside it, and the rest below.

/** @import { Child } from '../lib/dom.js' */
import { address } from '../lib/address.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { lazy } from '../lib/lazy.js';
import { archiveOf, roomPath, roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { t } from '../lib/words.js';
import { machinePanel } from '../machine/panel.js';
import { attention } from './attention.js';
import { ownBanners, roomBanners, urgentBanners } from './banners.js';
import { hostKeyForm, projectorLink } from './invite.js';
import { askBeforeLeaving } from './leaving.js';
import { Player } from './player.js';
import { firstNameForm } from './pupil.js';
import { setupView } from './setup.js';
import { startView } from './start.js';
import { hasMachine, tableView } from './table.js';
import { roomTabs } from './tabs.js';
import { deadEnd, invitationView, pairingView } from './waiting.js';

useStyle('style/game.css');

const pacing = lazy(() => import('../host/pace.js'));
const guide = lazy(() => import('../guide/phone.js'));
const training = lazy(() => import('../host/training.js'));
const tournaments = lazy(() => import('../tournament/entry.js'));

/** The first of these names that the address has chooses the view. @type {Record<string, (player: Player) => Child>} */
const VIEWS = {
  game: gameView,
  training: trainingView,
  tournament: (player) => tournaments()?.entryView(player) ?? connecting(),
  join: invitationView,
  pair: pairingView,
  new: setupView,
  local: setupView,
  challenge: setupView,
};

/** @param {string} room */
export default function roomPage(room) {
  const player = new Player(room);
  const { visit } = player;
  const [tabs, callToAnswer] = [roomTabs(player), attention(player)];
  const areTabsInSight = () => (document.querySelector('.tabs')?.getBoundingClientRect().top ?? 0) < innerHeight;
  setInterval(() => player.mindCrowd(areTabsInSight()), 500);
  askBeforeLeaving(player);

  return () => {
    const name = roomTitle(visit.roomName);
    if (!visit.hasEntered)
      return frame(visit.session, { title: name, kind: 'room', wayIn: hostKeyForm(visit) }, connecting());
    const [call, game, view] = [callToAnswer(), player.shown, Object.keys(VIEWS).find(address.has)];
    const original = archiveOf(visit.roomName);
    const showsMachine = game ? hasMachine(game) : !view;
    const tools = [
      h(
        'h1.room-name',
        {},
        button(name, () => address.go({})),
      ),
      h('bdi.me', { title: t('people.name') }, visit.name),
    ];
    return frame(
      visit.session,
      { title: call ? `● ${call} · ${name}` : name, kind: game ? 'room at-table' : 'room', tools },
      urgentBanners(player),
      visit.isHost && !original && h('section.card.row.host-bar', {}, pacing()?.paceBar(visit), projectorLink(visit)),
      firstNameForm(visit),
      (visit.class.guide ?? visit.class.asking) && guide()?.inRoom(visit),
      !original && roomBanners(player),
      !game && ownBanners(player),
      h(
        'div.play',
        { class: [visit.spec.name, !showsMachine && 'single'] },
        h(
          'section.card.stack.stage',
          { key: `${view} ${address.get(view ?? '')}`, 'aria-label': t('table') },
          (VIEWS[view ?? ''] ?? (original ? () => archiveView(original) : startView))(player),
        ),
        showsMachine && machinePanel(visit.machine, game),
      ),
      tabs(),
    );
  };
}

const connecting = () => h('p.empty.loading', {}, t('connecting'));

/** @param {string} original */
const archiveView = (original) =>
  h('div.start', {}, h('p', {}, t('archive.about')), h('a.button.primary', { href: roomPath(original) }, t('toRoom')));

/** @param {Player} player */
function gameView(player) {
  if (player.shown) return tableView(player, player.shown);
  return player.isGameUnknown ? deadEnd(t('error.unknown_game')) : connecting();
}

/** @param {Player} player */
function trainingView(player) {
  const { shown, visit } = player;
  const absent = () => (visit.match === null ? deadEnd(t('train.over')) : connecting());
  return [training()?.progress(visit), shown ? tableView(player, shown) : absent()];
}
