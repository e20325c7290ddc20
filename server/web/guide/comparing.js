// Position cups and a thinker side by side, after the same games.

/** @import { Child } from '../lib/dom.js' */
/** @import { Ask } from '../lib/session.js' */
/** @import { Showing } from '../room/showing.js' */
/** @import { Visit } from '../room/visit.js' */
/** @import { Twin } from './twin.js' */
import { board, smallBoard } from '../boards/board.js';
import { button } from '../lib/controls.js';
import { answers, stateAfter } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { newKey } from '../lib/session.js';
import { inBrowser } from '../lib/storage.js';
import { reading } from '../lib/timing.js';
import { number, t } from '../lib/words.js';
import { sharesFigure, sharesOf } from '../machine/shares.js';
import { twinOf } from './twin.js';
import { say } from './words.js';

const EVERY_SQUARE = [...'abcdefg'].flatMap((column) => [...'123456'].map((row) => column + row));
const ONE_LINE = ['a6', 'b6', 'c6', 'd6'];
const DUEL = { games: 6, pace_ms: 400, swap: true, teach: false };

/** @type {ReturnType<typeof answers<Wire.GameState>>} */
const states = answers(100);
/** @type {ReturnType<typeof answers<Wire.Choice[]>>} */
const weighings = answers(200);
/** @type {ReturnType<typeof reading<Wire.Reply>>} */
const scores = reading(300);
/** The moves that the class has tried. @type {string[]} */
let explored = [];
let hasDuelled = false;

/** @param {Visit} visit @param {string[]} moves */
const stateOf = ({ session, spec }, moves) => states(moves.join(' '), () => stateAfter(session.ask, spec, moves));

/** @param {string} who @param {Ask} ask @param {string} position */
const choicesOf = (who, ask, position) =>
  weighings(`${who} ${position}`, async () => (await ask({ get_choices: { position } })).choices.choices);

/** @param {Child} cups @param {Child} thinker */
const sideBySide = (cups, thinker) =>
  h(
    'div.twins',
    {},
    h('div.twin', {}, h('h3', {}, say('twin.cups')), cups),
    h('div.twin', {}, h('h3', {}, say('twin.thinker')), thinker),
  );

/** @param {Twin} twin */
function progress({ isSettled, isReady, summary, lessons, unpractised }) {
  if (isSettled && !isReady) return h('p.empty', {}, say('twin.failed'));
  return h('p.empty', {}, say('twin.practising', { n: summary ? lessons - unpractised : 0, of: lessons }));
}

/** Only the host can make the twin. @param {Visit} visit @param {(twin: Twin) => Child} view */
function withTwin(visit, view) {
  if (!visit.isHost) return h('p.empty', {}, say('hostOnly'));
  const twin = twinOf(visit);
  return twin.isReady ? view(twin) : progress(twin);
}

/** Each machine's idea of a cup, on one position. @param {Visit} visit @param {string[]} moves */
export function introduction(visit, moves) {
  const position = stateOf(visit, moves)?.position;
  const picture = (/** @type {string[]} */ lit) => position && smallBoard({ spec: visit.spec, position, lit });
  const facts = (/** @type {Wire.MachineSummary} */ { games, cup_count }) =>
    h('p.facts', {}, say('twin.facts', { n: games, cups: cup_count }));
  return sideBySide(
    [picture(EVERY_SQUARE), h('p', {}, say('twin.cupsHow')), facts(visit.machine.summary)],
    [
      picture(ONE_LINE),
      h('p', {}, say('twin.thinkerHow')),
      withTwin(visit, ({ summary }) => summary && facts(summary)),
    ],
  );
}

/** The position after some moves. @param {Visit} visit @param {string[]} moves */
export function puzzle(visit, moves) {
  const state = stateOf(visit, moves);
  return state && board({ spec: visit.spec, position: state.position });
}

/** What each machine would play after some moves. @param {Visit} visit @param {string[]} moves */
export const exam = (visit, moves) =>
  withTwin(visit, (twin) => {
    const state = stateOf(visit, moves);
    if (!state || state.legal.length === 0) return state && h('p.empty', {}, say('twin.over'));
    const { position, seat } = state;
    const shares = (/** @type {string} */ who, /** @type {Ask} */ ask) => {
      const choices = choicesOf(`${who} ${twin.room}`, ask, position);
      return choices && sharesFigure(visit.spec, { position, shares: sharesOf(choices, seat, '') });
    };
    const met = twin.meetings(position);
    return [
      h('p.met', {}, met.n === 0 ? say('twin.unmet', met) : say('twin.met', met)),
      sideBySide(shares('cups', visit.session.ask), shares('thinker', twin.ask)),
    ];
  });

/** @param {Visit} visit @param {string[]} moves */
export const why = (visit, moves) =>
  withTwin(visit, (twin) => {
    const state = stateOf(visit, moves);
    const [best] = (state && choicesOf(`thinker ${twin.room}`, twin.ask, state.position)) ?? [];
    return state && best && twin.explainer.view({ ...state, moves, move: best.move }, 0);
  });

/** The board on which the teacher plays the class's moves, for both sides. @param {Visit} visit */
export function trialBoard(visit) {
  const state = stateOf(visit, explored);
  const play = (/** @type {string} */ move) => {
    explored = [...explored, move];
    stateOf(visit, explored);
  };
  return [
    state && board({ spec: visit.spec, position: state.position, legal: state.legal, play }),
    h(
      'div.row',
      {},
      button(t('coach.undo'), () => (explored = explored.slice(0, -1))),
      button(say('twin.clear'), () => (explored = [])),
    ),
  ];
}

/** @param {Visit} visit */
export const explore = (visit) => exam(visit, explored);

/** @param {Visit} visit @param {Showing | null} game */
export const duel = (visit, game) =>
  withTwin(visit, (twin) => {
    const stored = `duel:${twin.room}`;
    const start = async () => {
      const order = { key: newKey(), players: ['machine', `room:${twin.room}`], ...DUEL };
      const { id } = (await visit.try({ start_match: order }))?.match_started ?? {};
      if (id === undefined) return;
      inBrowser.set(stored, String(id));
      visit.setMatch(id);
    };
    const id = Number(inBrowser.get(stored));
    if (!id && !hasDuelled && visit.room.settings.pace === 'free') [hasDuelled] = [true, start()];
    const read = () => visit.session.ask({ get_series: { id } });
    const wins = (id && scores(String(id), visit.revision, read)?.series.wins) || [0, 0];
    const table = game?.table.match_id === id ? game.table : null;
    const side = (/** @type {number} */ player) => [
      h('p.wins', {}, number(wins[player])),
      table && h('p', {}, say((table.players[0].name === 'machine') === (player === 0) ? 'twin.first' : 'twin.second')),
    ];
    return [
      sideBySide(side(0), side(1)),
      table && smallBoard({ spec: visit.spec, position: table.position, last: game?.last }),
      visit.match === null && h('div.row', {}, button(say('twin.duel'), start)),
    ];
  });
