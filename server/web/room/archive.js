// The room's finished games, and its leaderboard.

/** @import { Child } from '../lib/dom.js' */
/** @import { Visit } from './visit.js' */
import { address } from '../lib/address.js';
import { button, toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { isSolitary } from '../lib/spec.js';
import { reading } from '../lib/timing.js';
import { number, t } from '../lib/words.js';
import { levelInWords } from '../machine/level.js';
import { challengeButton } from './people.js';
import { playerName, resultOf } from './results.js';

const PAGE = 12;
const MOST_RANKS = 50;

/** @type {ReturnType<typeof reading<Wire.Reply>>[]} */
const [games, ranks, results] = [reading(500), reading(1000), reading(1000)];

/** @param {ReturnType<typeof reading<Wire.Reply>>} reader @param {Visit} visit @param {Wire.Request} request */
const read = (reader, visit, request) =>
  reader(JSON.stringify(request), visit.revision, () => visit.session.ask(request));

/** @param {Visit} visit */
export function gamesTab(visit) {
  const [mine, before] = [address.has('mine'), address.number('before')];
  const page = read(games, visit, { list_games: { before, limit: PAGE, mine } })?.games;
  const line = (/** @type {Wire.Record} */ record) =>
    h(
      'li',
      { key: record.id },
      h('small.ordinal', {}, number(record.number)),
      h(
        'span',
        {},
        record.players.map(playerName).join(' – '),
        h('small.below', {}, resultOf(visit.spec, record, null)),
      ),
      button(t('replay'), () => address.go({ game: record.id, move: 0 }), { class: 'quiet' }),
    );
  return [
    toggle(t('games.mine'), mine, () => address.amend({ mine: !mine, before: null })),
    page?.games.length === 0 && h('p.empty', {}, t('games.none')),
    h('ul.list.columns', {}, page?.games.map(line)),
    h(
      'div.row',
      {},
      before !== null && button(t('games.newest'), () => address.amend({ before: null })),
      page?.next && button(t('games.older'), () => address.amend({ before: page.next })),
      h('a.button.quiet', { href: '/review' }, t('games.open')),
    ),
  ];
}

/** @param {Visit} visit */
export function ranksTab(visit) {
  const board = read(ranks, visit, { leaderboard: { game: visit.room.game, limit: MOST_RANKS } })?.leaderboard;
  const players = isSolitary(visit.spec) ? bestResults(visit) : board && ratings(visit, board.standings);
  const league =
    !isSolitary(visit.spec) && h('a.button', { href: `${roomPath(visit.roomName)}/league` }, t('ranks.league'));
  return [players, board?.machines?.length ? machinesList(board.machines) : null, league];
}

/** @param {Visit} visit @param {Wire.Standing[]} standings */
function ratings(visit, standings) {
  const rows = standings.map(({ kind, name, rating, visitor }) => [
    [
      kind === 'machine' ? t('ranks.machine', { name }) : playerName(name),
      ' ',
      visitor !== null && challengeButton(visit, { id: visitor, name }),
    ],
    Math.round(rating.value),
    rating.games,
  ]);
  return ranking([t('ranks.rating'), t('tab.games')], rows, t('ranks.none'));
}

/** @param {Visit} visit */
function bestResults(visit) {
  const best = read(results, visit, { best_results: { limit: MOST_RANKS } })?.best_results.results;
  const rows = best?.map(({ record, pegs, moves }) => {
    const notes = [record.winner === 0 && t('ranks.solved'), record.assisted && t('ranks.helped')].filter(Boolean);
    return [[playerName(record.players[0]), h('small.below', {}, notes.join(' · '))], pegs, moves];
  });
  return rows && ranking([t('ranks.pegs'), t('ranks.moves')], rows, t('ranks.noResults'));
}

/** @param {string[]} figures @param {Child[][]} rows @param {string} ifNone */
function ranking(figures, rows, ifNone) {
  if (rows.length === 0) return h('p.empty', {}, ifNone);
  const row = (/** @type {string} */ tag, /** @type {Child[]} */ cells) =>
    h(
      'tr',
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  return h(
    'table.ranks',
    {},
    h('thead', {}, row('th', ['#', t('ranks.player'), ...figures])),
    h(
      'tbody',
      {},
      rows.map((cells, index) => row('td', [index + 1, ...cells])),
    ),
  );
}

/** @param {Wire.RoomLevel[]} machines */
function machinesList(machines) {
  const line = (/** @type {Wire.RoomLevel} */ { room, level }) =>
    h(
      'li',
      { key: room },
      h(
        'span',
        {},
        h('a', { href: roomPath(room) }, t('ranks.machine', { name: room })),
        h('small.below', {}, levelInWords(level)),
      ),
      typeof level.rating === 'number' && h('b', {}, Math.round(level.rating)),
    );
  return [h('h3', {}, t('level.machines')), h('ul.list.machines', {}, machines.map(line))];
}
