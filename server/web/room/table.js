// A game on the screen, to play or to watch.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
import { board } from '../boards/board.js';
import { hasOwnPieces } from '../boards/grid/pieces.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { confirmed } from '../lib/notices.js';
import { hasScore, isSolitary, rulesOf } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { weighingOf } from '../machine/shares.js';
import { commentary } from './commentary.js';
import { seats } from './seats.js';

/** @param {Player} player @param {Showing} game */
export function tableView(player, game) {
  const { visit, coach } = player;
  const { spec } = visit;
  const isMine = game === player.game;
  const mayMove = isMine && game.isMyTurn && visit.room.settings.pace !== 'paused';
  // With no points, pieces or clock the seats would say nothing, and on a phone the cups need their place.
  const { players, left_ms } = game.table;
  const isPlainDuel =
    isMine &&
    !hasScore(spec) &&
    !hasOwnPieces(spec) &&
    players.some(({ kind }) => kind === 'machine') &&
    left_ms.every((left) => left === null);
  const advice = coach.adviceOn(game);
  return [
    !isSolitary(spec) && !isPlainDuel && seats(spec, game),
    commentary(visit, game),
    isMine && game.record && afterwards(player, game),
    board({
      spec,
      position: game.table.position,
      seat: game.seat ?? 0,
      last: game.last,
      moves: game.table.moves,
      deciding: visit.decidingSquares(game.record),
      legal: mayMove ? game.table.turn?.legal : [],
      play: isMine && !game.record ? (move) => player.play(move) : undefined,
      shares: visit.machine.usesPatterns && game.drawing ? weighingOf(game.drawing).shares : null,
      hint: advice?.hint,
      weights: advice?.weights.length ? advice.weights : null,
    }),
    isMine && !game.isOver && [isSolitary(spec) && coach.view(game), offer(player, game)],
    h(
      'div.footer',
      {},
      h('details', {}, h('summary', {}, t('rules')), h('p', {}, rulesOf(spec))),
      isMine && !game.isOver && h('div.row', {}, choices(player, game)),
      !isMine && button(t('watch.stop'), () => player.watch(null)),
    ),
  ];
}

/** @param {Player} player @param {Showing} game */
function afterwards(player, { table, record }) {
  const isDeadEnd = isSolitary(player.visit.spec) && record?.ending === 'played' && record.winner === null;
  return h(
    'div.row.afterwards',
    {},
    button(t('again'), () => player.start('rematch', { table: table.id }), { class: 'primary' }),
    isDeadEnd && button(t('coach.undo'), () => player.start('reopen', { table: table.id })),
    button(t('replay'), () => player.openReplay(table.id)),
    button(t('back'), () => (player.game = null)),
  );
}

/** @param {Player} player @param {Showing} game */
function choices({ visit }, { table: { id: table, version, players, rated, moves }, seat }) {
  const other = players[seat === 0 ? 1 : 0];
  const propose = (/** @type {string} */ kind) => () => visit.try({ offer: { table, version, kind } });
  const resign = async () => (await confirmed(t('resign.sure'), t('resign'))) && visit.try({ resign: { table } });
  const mayUndo = other && other.kind !== 'machine' && !rated && moves.length > (seat ?? 0);
  return [
    mayUndo && button(t('offer.takeback'), propose('takeback'), { class: 'quiet' }),
    other?.kind === 'visitor' && button(t('offer.draw'), propose('draw'), { class: 'quiet' }),
    button(t('resign'), resign, { class: 'quiet' }),
  ];
}

/** @param {Player} player @param {Showing} game */
function offer({ visit }, { table: { id: table, version, offer, players }, seat }) {
  if (!offer) return null;
  const { kind } = offer;
  const refuse = () => visit.try({ refuse_offer: { table } });
  if (offer.seat === seat) return h('div.banner', {}, h('p', {}, t('offer.sent')), button(t('cancel'), refuse));
  return h(
    'div.banner',
    { role: 'alert' },
    h('p', {}, t(kind === 'draw' ? 'offered.draw' : 'offered.takeback', { name: players[offer.seat].name })),
    button(t('accept'), () => visit.try({ offer: { table, version, kind } }), { class: 'primary' }),
    button(t('decline'), refuse),
  );
}
