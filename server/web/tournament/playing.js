// The games of a running tournament: those in play, those to come, and those between two entrants.

/** @import { Visit } from '../room/visit.js' */
import { smallBoard } from '../boards/board.js';
import { address } from '../lib/address.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { redrawWithin } from '../lib/screen.js';
import { hasScore } from '../lib/spec.js';
import { reading } from '../lib/timing.js';
import { t } from '../lib/words.js';
import { playerName, resultOf } from '../room/results.js';
import { gamesIn } from './tables.js';
import { say } from './words.js';

/** The boards are read and not followed, since bots may move thousands of times a second. */
const BOARDS_EVERY_MS = 1000;
const MOST_BOARDS = 32;
const MOST_PAIRINGS = 6;
const GAMES_ON_A_PAGE = 20;

/** @type {ReturnType<typeof reading<Wire.Reply>>[]} */
const [openTables, finishedGames] = [reading(BOARDS_EVERY_MS / 2), reading(BOARDS_EVERY_MS)];

/** @param {Visit} visit @param {Wire.Tournament} tournament */
export function inPlay(visit, tournament) {
  redrawWithin(BOARDS_EVERY_MS);
  const tick = Math.floor(performance.now() / BOARDS_EVERY_MS);
  const open = openTables('', tick, () => visit.session.ask({ list_tables: { limit: 100 } }))?.tables.tables ?? [];
  const tables = open.filter(({ no_lesson }) => no_lesson === 'tournament');
  const pairings = pairingsToCome(tournament, tables).slice(0, MOST_PAIRINGS);
  const pairing = (/** @type {Wire.Entrant[]} */ pair) =>
    h('li', {}, pair.map(({ name }) => playerName(name)).join(' – '));
  return h(
    'section.card.stack.in-play',
    {},
    h('h3', {}, say('boards')),
    tables.length === 0 && h('p.faint', {}, say('boards.none')),
    h(
      'ul.live-boards',
      {},
      tables.slice(0, MOST_BOARDS).map((table) => liveBoard(visit, table)),
    ),
    pairings.length > 0 && [h('h3', {}, say('pairings')), h('ul.pairings', {}, pairings.map(pairing))],
  );
}

/** @param {Visit} visit @param {Wire.Table} table */
function liveBoard({ spec, roomName }, { id, players, position, moves, score }) {
  const side = (/** @type {number} */ seat) =>
    h('p', {}, h('bdi', {}, playerName(players[seat].name)), hasScore(spec) && h('b', {}, score[seat]));
  const link = { href: `${roomPath(roomName)}/match/${id}` };
  return h('li', { key: id }, h('a', link, side(1), smallBoard({ spec, position, moves }), side(0)));
}

/** Those furthest behind come first, as the server starts them. @param {Wire.Tournament} tournament @param {Wire.Table[]} tables */
function pairingsToCome({ entrants, rules }, tables) {
  const sitsAt = (/** @type {Wire.Table} */ table, /** @type {Wire.Entrant} */ entrant) =>
    table.players.some(({ name }) => name === entrant.name);
  const pairings = entrants.flatMap((one, place) =>
    entrants.slice(place + 1).map((other, index) => {
      const isPlaying = tables.some((table) => sitsAt(table, one) && sitsAt(table, other));
      return { pair: [one, other], begun: gamesIn(one.against[place + 1 + index]) + Number(isPlaying) };
    }),
  );
  const meet = (/** @type {Wire.Entrant[]} */ pair) =>
    rules.format !== 'gauntlet' || pair.some(({ number }) => number === 0);
  const due = pairings.filter(({ pair, begun }) => meet(pair) && begun < rules.games_each);
  return due.sort((a, b) => (a.begun ^ 1) - (b.begun ^ 1)).map(({ pair }) => pair);
}

/** The games of the two entrants that the address names. @param {Visit} visit @param {Wire.Tournament} tournament */
export function gamesBetween(visit, { id, entrants, games_finished }) {
  const [one, other] = ['one', 'other'].map((name) => entrants.find(({ number }) => number === address.number(name)));
  if (!one || !other) return null;
  /** @type {[number, number]} */
  const between = [one.number, other.number];
  const request = { list_tournament_games: { id, between, after: address.number('after'), limit: GAMES_ON_A_PAGE } };
  const page = finishedGames(JSON.stringify(request), games_finished, () =>
    visit.session.ask(request),
  )?.tournament_games;
  const line = (/** @type {Wire.TournamentGame} */ { record }) =>
    h(
      'li',
      { key: record.id },
      h(
        'span',
        {},
        record.players.map(playerName).join(' – '),
        h('small.below', {}, resultOf(visit.spec, record, null)),
      ),
      h('a.button.quiet', { href: `${roomPath(visit.roomName)}/review/${record.id}` }, t('review')),
    );
  return h(
    'div.between',
    { tabindex: -1 },
    h('h3', {}, say('between', { one: playerName(one.name), other: playerName(other.name) })),
    h('ul.list', {}, page?.games.map(line)),
    page?.next && button(say('later'), () => address.amend({ after: page.next })),
  );
}
