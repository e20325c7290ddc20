// What a player is told beside the board, and can do there apart from moving.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
import { address } from '../lib/address.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { confirmed } from '../lib/notices.js';
import { focusSoon } from '../lib/screen.js';
import { isSolitary } from '../lib/spec.js';
import { known, t } from '../lib/words.js';
import { countDown, timeText } from './clock.js';
import { movesShown } from './moves.js';
import { banner, offerBanner } from './offers.js';

/** @param {Player} player @param {Showing} game */
export function gameNotices(player, game) {
  const [{ visit }, { table, note, seat, rival, unconfirmedMove }] = [player, game];
  const isUnsent = unconfirmedMove !== null && visit.session.isStruggling;
  const isLookingBack = !game.record && movesShown(game) < table.moves.length;
  const rematches = visit.own.offers.filter(({ rematch_of }) => rematch_of === table.id);
  const name = rival?.name ?? '';
  const away = rival && rival.away_ms !== null && timeText(countDown(visit, game, rival.away_ms));
  return h(
    'div.banners',
    { role: 'status' },
    isUnsent && banner('unsent', t('notice.unsent', { move: unconfirmedMove })),
    isLookingBack &&
      banner(
        'back',
        t('notice.lookingBack'),
        button(t('past.now'), () => address.amend({ move: null }), { class: 'primary' }),
      ),
    seat !== null && offer(player, game),
    rematches.map((rematch) => offerBanner(player, rematch)),
    rival && note?.refused?.seat === seat && banner('refused', known('refused', note.refused.kind, { name })),
    rival && note?.waiting && banner('waiting', t('notice.waiting', { name })),
    away && banner('away', [t('notice.away', { name }), ' ', h('b', { role: 'timer' }, away)]),
    rival && note?.wanted_rated === seat && !haveBothMoved(game) && banner('unrated', t('notice.unrated', { name })),
  );
}

/** @param {Player} player @param {Showing} game */
export function actions(player, game) {
  if (game.record) return h('div.row.actions', { key: 'over' }, afterwards(player, game, game.record));
  if (game.seat === null) return h('div.row.actions', { key: 'watching' }, leave(t('watch.stop')));
  return h('div.row.actions', { key: 'playing' }, !game.isOver && choices(player, game));
}

/** @param {string} label */
const leave = (label) => button(label, () => address.go({}));

/** @param {Showing} game */
const haveBothMoved = (game) => new Set(game.table.moves.map((_, index) => game.ply(index)?.seat)).size > 1;

/** @param {Player} player @param {Showing} game @param {Wire.Record} record */
function afterwards(player, { seat }, { id: table, ending, winner, moves, no_lesson }) {
  const { spec, own, roomName } = player.visit;
  const isDeadEnd = isSolitary(spec) && ending === 'played' && winner === null;
  const isOffered = own.offers.some(({ rematch_of }) => rematch_of === table);
  const replay = () => {
    address.go({ game: table, move: 0 });
    focusSoon('.move-list input');
  };
  return [
    seat !== null &&
      !isOffered &&
      no_lesson !== 'tournament' &&
      button(t('again'), () => player.start('rematch', { table }), { class: 'primary' }),
    seat !== null && isDeadEnd && button(t('coach.undo'), () => player.start('reopen', { table })),
    moves.length > 0 && !address.has('move') && button(t('replay'), replay),
    moves.length > 0 && h('a.button', { href: `${roomPath(roomName)}/review/${table}` }, t('review')),
    leave(t('toRoom')),
  ];
}

/** @param {Player} player @param {Showing} game */
function choices(player, game) {
  const { seat, rival, isOnOneScreen, hasAllPlies } = game;
  const { id: table, version, players, rated, moves, offer, no_lesson } = game.table;
  const quiet = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    button(label, act, { key: label, class: 'quiet' });
  const propose = (/** @type {string} */ kind) => () => player.act(game, { offer: { table, version, kind } });
  const resign = async () =>
    (await confirmed(t('resign.sure'), t('resign'))) && player.act(game, { resign: { table } });
  if (no_lesson === 'tournament') return quiet(t('resign'), resign);
  const other = players[seat === 0 ? 1 : 0];
  const hasMoved = moves.some((_, index) => isOnOneScreen || game.ply(index)?.seat === seat);
  const mayAbort = (rival || isOnOneScreen) && hasAllPlies && !haveBothMoved(game);
  return [
    other &&
      other.kind !== 'machine' &&
      !rated &&
      hasMoved &&
      !offer &&
      quiet(t('offer.takeback'), propose('takeback')),
    rival && !mayAbort && !offer && quiet(t('offer.draw'), propose('draw')),
    isOnOneScreen && !mayAbort && quiet(t('offer.agreeDraw'), propose('draw')),
    mayAbort ? quiet(t('abort'), () => player.act(game, { abort: { table } })) : quiet(t('resign'), resign),
  ];
}

/** @param {Player} player @param {Showing} game */
function offer(player, game) {
  const { id: table, version, offer, players } = game.table;
  if (!offer) return null;
  const { kind } = offer;
  const refuse = () => player.act(game, { refuse_offer: { table } });
  if (offer.seat === game.seat) return banner('offer', known('offerSent', kind), button(t('cancel'), refuse));
  return banner(
    'offer',
    known('offered', kind, { name: players[offer.seat].name }),
    button(t('accept'), () => player.act(game, { offer: { table, version, kind } }), { class: 'primary' }),
    button(t('decline'), refuse),
  );
}
