// A game on the screen: played, watched or replayed.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { board } from '../boards/board.js';
import { hasOwnPieces } from '../boards/grid/pieces.js';
import { address } from '../lib/address.js';
import { copyable, toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { linkWarning, roomPath, sharedLink } from '../lib/links.js';
import { counting, hasScore, isSolitary, rulesOf } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { sharesOf, weighingOf } from '../machine/shares.js';
import { actions, gameNotices } from './actions.js';
import { signalSwitches } from './attention.js';
import { ownBanners } from './banners.js';
import { tableChat } from './chat.js';
import { commentary } from './commentary.js';
import { deadlineInWords } from './leaving.js';
import { moveList, movesShown } from './moves.js';
import { seatOf } from './seats.js';
import { termsInWords } from './terms.js';

/** @param {Player} player @param {Showing} game */
export function tableView(player, game) {
  const { visit, coach } = player;
  const [{ spec }, { table, seat }, at] = [visit, game, movesShown(game)];
  const isPlaying = seat !== null && !game.isOver;
  // With no points, pieces, clock or rating the seats would say nothing, and on a phone the cups need their place.
  const isPlain =
    isSolitary(spec) ||
    (seat !== null && hasMachine(game) && !hasScore(spec) && !hasOwnPieces(spec) && !table.clock && !table.rated);
  const near = seat ?? 0;
  const today = machineToday(visit, game, at);
  return h(
    'div.game',
    { key: table.id, class: [isPlain && 'plain', spec.name], 'data-game': table.id },
    !isPlain && h('div.far', {}, seatOf(visit, game, 1 - near, at)),
    boardOf(player, game, at, today.shares),
    !isPlain && h('div.near', {}, seatOf(visit, game, near, at)),
    h(
      'div.side',
      {},
      commentary(visit, game, at),
      gameNotices(player, game),
      isPlaying && isSolitary(spec) && coach.view(game),
      actions(player, game),
      moveList(spec, game),
      today.view,
      tableChat(player, game),
      ownBanners(player),
      about(visit, game),
    ),
  );
}

/** @param {Showing} game */
export const hasMachine = ({ table: { players } }) =>
  players.length === 1 || players.some(({ kind }) => kind === 'machine');

/** @param {Player} player @param {Showing} game @param {number} at @param {import('../boards/parts.js').Shares | undefined} shares */
function boardOf(player, game, at, shares) {
  const [{ visit, coach }, { table, seat, drawing }] = [player, game];
  const scene = { spec: visit.spec, seat: seat ?? 0, last: game.ply(at - 1), moves: table.moves.slice(0, at) };
  const next = game.ply(at);
  if (next) return board({ ...scene, position: next.before, shares });
  const advice = coach.adviceOn(game);
  return board({
    ...scene,
    seat: game.isOnOneScreen ? 0 : scene.seat,
    position: table.position,
    deciding: visit.decidingSquares(game.record),
    legal: game.isMyTurn && visit.room.settings.pace !== 'paused' ? table.turn?.legal : [],
    play: seat !== null && !game.record ? (move) => player.play(game, move) : undefined,
    shares: visit.machine.usesPatterns && drawing ? weighingOf(drawing).shares : null,
    unsent: game.unconfirmedMove,
    hint: advice?.hint,
    weights: advice?.weights.length ? advice.weights : null,
  });
}

/** In a replay, what the machine would now draw. @param {Visit} visit @param {Showing} game @param {number} at */
function machineToday({ spec, machine }, game, at) {
  const hasShares = machine.usesPatterns || (!counting(spec) && !isSolitary(spec));
  if (!game.record || !address.has('move') || !hasShares) return {};
  const [isOn, next] = [address.has('shares'), game.ply(at)];
  const moves = game.table.moves.slice(0, at);
  const question = isOn && next && { position: next.before, moves, move: next.move, seat: next.seat };
  const answer = question ? machine.explainer.answer(question) : undefined;
  return {
    shares: question && answer ? sharesOf(answer.choices, question.seat, question.move) : undefined,
    view: [
      toggle(t('replay.shares'), isOn, () => address.amend({ shares: !isOn })),
      question && machine.usesPatterns && machine.explainer.view(question, game.seat ?? 0),
    ],
  };
}

/** @param {Visit} visit @param {Showing} game */
function about(visit, game) {
  const { id, clock, rated, assisted } = game.table;
  const isAlone = isSolitary(visit.spec);
  const terms = isAlone ? [assisted && t('ranks.helped')] : termsInWords({ clock, rated });
  return h(
    'div.about',
    {},
    h('p.faint', {}, terms.filter(Boolean).join(' · ')),
    game.rival && !game.isOver && h('p.faint', {}, deadlineInWords(visit, game)),
    (game.rival || (game.isOnOneScreen && game.seat !== null)) && signalSwitches(),
    h('details', {}, h('summary', {}, t('rules')), h('p', {}, rulesOf(visit.spec))),
    h(
      'details',
      {},
      h('summary', {}, t('replay.share')),
      copyable(t('replay.link'), sharedLink(`${roomPath(visit.room.name)}?game=${id}`)),
      linkWarning(),
    ),
  );
}
