// What wants the visitor's attention, apart from the view that is open: the room's pace, other games, and offers.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
import { address } from '../lib/address.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { isSolitary } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { clock } from './clock.js';
import { banner, offerBanner } from './offers.js';
import { countdown, partInSteps } from './pupil.js';
import { playerName } from './results.js';
import { stopSeeking } from './seeking.js';
import { isTicking } from './terms.js';

const MOST_SEEKS = 3;

/** These stay at the top of the screen, since a clock runs in them. @param {Player} player */
export function urgentBanners(player) {
  const games = otherGames(player).filter(isTicking);
  return h(
    'div.banners.urgent',
    {},
    games.map((game) => gameBanner(player, game)),
  );
}

/** @param {Player} player */
export function roomBanners({ visit }) {
  const { pace, learning } = visit.room.settings;
  const [part, time] = [partInSteps(visit), countdown(visit)];
  return h(
    'div.banners',
    { role: 'status' },
    !visit.isHost && pace === 'paused' && banner('paused', t('banner.paused')),
    !visit.isHost && pace === 'rounds' && banner('round', t('banner.round', { n: Math.max(1, visit.room.round) })),
    part && banner('steps', t(part === 'show' ? 'banner.show' : 'banner.watch')),
    time && banner('countdown', time),
    learning === 'off' && banner('frozen', t('banner.frozen')),
  );
}

/** @param {Player} player */
export function ownBanners(player) {
  const { visit, shown } = player;
  const isOnShow = (/** @type {Wire.Invitation} */ { id, rematch_of }) =>
    id === address.get('join') || rematch_of === shown?.table.id;
  const offers = visit.own.offers.filter((offer) => offer.kind !== 'seek' && !isOnShow(offer));
  const isPlaying = shown && shown.seat !== null && !shown.isOver;
  const seeks = isPlaying ? [] : visit.presence.seeks.filter(({ from }) => from.id !== visit.me).slice(0, MOST_SEEKS);
  return h(
    'div.banners',
    { role: 'status' },
    shown && address.has('pair') && banner('pair', t('seek.anyone'), button(t('cancel'), stopSeeking)),
    !isPlaying && !address.has('tournament') && tournamentBanner(player),
    otherGames(player).map((game) => !isTicking(game) && gameBanner(player, game)),
    offers.map((offer) => offerBanner(player, offer)),
    seeks.map((seek) => offerBanner(player, { ...seek, kind: 'seek', to: null, declined: false })),
  );
}

/** @param {Player} player */
function tournamentBanner({ visit, tournament: { known, current, isEntrant }, shown }) {
  const open = (/** @type {string} */ label) =>
    button(label, () => address.go({ tournament: true }), { class: 'primary' });
  const standings = h('a.button', { href: `${roomPath(visit.roomName)}/standings` }, t('tournament.standings'));
  if (!current)
    return known && shown?.table.no_lesson === 'tournament' && banner('tournament', t('tournament.over'), standings);
  if (isEntrant) return banner('tournament', t('tournament.entered'), open(t('tournament.plain')));
  if (current.state === 'open') return banner('tournament', t('tournament.invites'), open(t('tournament.see')));
  return banner('tournament', t('tournament.runs'), standings);
}

/** @param {Player} player */
const otherGames = ({ ownGames }) => ownGames.filter(({ table }) => table.id !== address.number('game'));

/** @param {Player} player @param {Showing} game */
function gameBanner(player, game) {
  const [{ visit }, { id, players, turn }, seat] = [player, game.table, game.seat ?? 0];
  const name = playerName(players[1 - seat]?.name ?? '');
  const isMyTurn = turn?.seat === seat || game.isOnOneScreen;
  const standing = player.hears(game) && [
    isMyTurn ? t('turn.yours') : t('turn.other', { name }),
    turn && clock(visit, game, turn.seat),
  ];
  return banner(
    `game ${id}`,
    [t(isSolitary(visit.spec) ? 'banner.ownGame' : 'banner.game', { name }), h('b.below.standing', {}, standing)],
    button(t('banner.return'), () => address.go({ game: id }), { class: 'primary' }),
  );
}
