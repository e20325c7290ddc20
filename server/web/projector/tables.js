// The tables in play. Each pupil keeps one place from game to game, so that the wall stays still.

/** @import { Showing } from '../room/showing.js' */
/** @import { Visit } from '../room/visit.js' */
import { smallBoard } from '../boards/board.js';
import { h } from '../lib/dom.js';
import { counting, isSolitary } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { playerName } from '../room/results.js';

const MOST_SHOWN = 40;

/** @param {Visit} visit */
export function wall(visit) {
  /** By the first visitor at the table. Games without any share one place. @type {Map<number, Showing>} */
  const places = new Map();

  /** @param {Wire.Table} table */
  const add = (table) => {
    const game = visit.games.get(table.id);
    if (game) places.set(visitorsAt(table)[0]?.visitor ?? 0, game);
  };

  const view = () => {
    for (const [visitor, game] of places) {
      const isHere = visit.presence.visitors.some(({ id }) => id === visitor);
      const isOpen = visit.games.has(game.table.id) || game.isBehind;
      if (!isOpen && (!isHere || !game.isOver)) places.delete(visitor);
    }
    const { visitor_count, table_count } = visit.presence;
    const tiles = [...places].slice(0, MOST_SHOWN).map(([visitor, game]) => tile(visit, visitor, game));
    return h(
      'section.card.wall',
      {},
      h('h2', {}, t('people.tables', { n: table_count }), h('small', {}, t('people.here', { n: visitor_count }))),
      tiles.length === 0
        ? h('p.empty', {}, t('watch.nothing'))
        : h('ul.tiles', { class: tiles.length > 12 && 'many' }, tiles),
    );
  };
  return { add, view };
}

/** @param {Wire.Table} table */
const visitorsAt = ({ players }) => players.filter(({ kind }) => kind === 'visitor');

/** @param {Visit} visit @param {number} key @param {Showing} game */
function tile({ spec }, key, { table, record }) {
  const people = visitorsAt(table).length > 0 ? visitorsAt(table) : table.players;
  const seat = table.players.indexOf(people[0]);
  const isDraw = record?.winner === null && !isSolitary(spec);
  const result = record && (isDraw ? 'drew' : record.winner === seat ? 'won' : 'lost');
  const picture = counting(spec)
    ? h('b', {}, parseInt(table.position))
    : smallBoard({ spec, position: table.position, moves: table.moves });
  return h(
    'li',
    { key, class: result },
    result
      ? h('b', { role: 'img', 'aria-label': t(`wall.${result}`) }, { won: '✓', lost: '✗', drew: '=' }[result])
      : picture,
    h('bdi', {}, people.map(({ name }) => playerName(name)).join(' – ')),
  );
}
