// The room's finished games, and its leaderboard.

/** @import { Player } from './player.js' */
import { button, toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { isSolitary } from '../lib/spec.js';
import { throttled } from '../lib/timing.js';
import { number, t } from '../lib/words.js';
import { levelInWords } from '../machine/level.js';
import { playerName, resultOf } from './results.js';

const PAGE = 12;

/** @param {Player} player */
export function gamesTab(player) {
  /** @type {Wire.Reply['games'] | null} */
  let page = null;
  let [mine, before] = [false, /** @type {number | null} */ (null)];
  const read = throttled(500, async () => {
    page = (await player.visit.session.ask({ list_games: { before, limit: PAGE, mine } })).games;
  });
  const turnTo = (/** @type {number | null} */ first, onlyMine = mine) => {
    [before, mine] = [first, onlyMine];
    read();
  };
  const line = (/** @type {Wire.Record} */ record) =>
    h(
      'li',
      { key: record.id },
      h('small.ordinal', {}, number(record.number)),
      h(
        'span',
        {},
        record.players.map(playerName).join(' – '),
        h('small.below', {}, resultOf(player.visit.spec, record, null)),
      ),
      button(t('replay'), () => player.openReplay(record.id), { class: 'quiet' }),
    );
  const view = () => [
    toggle(t('games.mine'), mine, () => turnTo(null, !mine)),
    page?.games.length === 0 && h('p.empty', {}, t('games.none')),
    h('ul.list.columns', {}, page?.games.map(line)),
    h(
      'div.row',
      {},
      before !== null && button(t('games.newest'), () => turnTo(null)),
      page?.next && button(t('games.older'), () => turnTo(page?.next ?? null)),
    ),
  ];
  return { read, view };
}

/** @param {Player} player */
export function ranksTab({ visit }) {
  /** @type {(string | number)[][] | null} */
  let rows = null;
  /** @type {Wire.RoomLevel[]} */
  let machines = [];
  const read = throttled(2000, async () => {
    const { leaderboard } = await visit.session.ask({ leaderboard: { game: visit.room.game, limit: 50 } });
    machines = leaderboard.machines ?? [];
    if (isSolitary(visit.spec)) {
      const { results } = (await visit.session.ask({ best_results: { limit: 50 } })).best_results;
      rows = results.map(({ record, pegs, moves }) => [playerName(record.players[0]), pegs, moves]);
      return;
    }
    rows = leaderboard.standings.map(({ kind, name, rating }) => [
      kind === 'machine' ? t('ranks.machine', { name }) : playerName(name),
      Math.round(rating.value),
      rating.games,
    ]);
  });
  const players = () => {
    const isPegs = isSolitary(visit.spec);
    if (rows?.length === 0) return h('p.empty', {}, t(isPegs ? 'ranks.noResults' : 'ranks.none'));
    const figures = isPegs ? [t('ranks.pegs'), t('ranks.moves')] : [t('ranks.rating'), t('tab.games')];
    const row = (/** @type {string} */ tag, /** @type {(string | number)[]} */ cells) =>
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
        rows?.map((cells, index) => row('td', [index + 1, ...cells])),
      ),
    );
  };
  return { read, view: () => [players(), machines.length > 0 && machinesList(machines)] };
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
