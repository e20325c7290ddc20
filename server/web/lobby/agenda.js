// The visitor's games in progress and offers, in all rooms.

/** @import { Child } from '../lib/dom.js' */
/** @import { Ask, Session } from '../lib/session.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { attempt } from '../lib/notices.js';
import { gameTitle, readSpec } from '../lib/spec.js';
import { throttled } from '../lib/timing.js';
import { duration, t } from '../lib/words.js';
import { playerName } from '../room/results.js';
import { clockText, termsInWords } from '../room/terms.js';
import { say } from './words.js';

/** The server announces nothing across rooms, so the list is read again at these intervals. */
const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [3000, 30_000];

export class Agenda {
  /** @type {Wire.Agenda} */
  #agenda = { games: [], offers: [] };
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    setInterval(this.refresh, LONGEST_PAUSE_MS);
    addEventListener('visibilitychange', this.refresh);
  }

  /** @param {Ask} ask */
  async read(ask) {
    this.#agenda = (await ask({ get_agenda: {} })).agenda;
  }

  refresh = throttled(SHORTEST_PAUSE_MS, () => this.read(this.#session.ask));

  /** For the tab, if anything waits for the visitor. */
  get title() {
    const { games, offers } = this.#agenda;
    const n = games.filter(needsVisitor).length + offers.filter(this.#isReceived).length;
    return n > 0 ? say('title', { n }) : undefined;
  }

  view() {
    const { games, offers } = this.#agenda;
    const rows = [
      offers.filter(this.#isReceived).map(this.#received),
      games.map(gameRow),
      offers.filter((offer) => !this.#isReceived(offer)).map(this.#made),
    ].flat();
    return rows.length > 0 && h('section.agenda.stack', {}, h('h2', {}, say('games')), h('ul', {}, rows));
  }

  #isReceived = (/** @type {Wire.Invitation} */ { from }) => from.id !== this.#session.me?.visitor;

  #received = (/** @type {Wire.Invitation} */ offer) =>
    row({
      href: `${roomPath(offer.room)}?join=${offer.id}`,
      heading: say(offer.rematch_of === null ? 'challenged' : 'rematch', { name: offer.from.name }),
      notes: [...placeOf(offer), ...termsInWords(offer.terms, false)],
      state: say('answer'),
      isDue: true,
    });

  #made = (/** @type {Wire.Invitation} */ offer) =>
    row({
      href: `${roomPath(offer.room)}?join=${offer.id}`,
      heading: offer.to ? say(offer.declined ? 'declined' : 'asked', { name: offer.to.name }) : say('invited'),
      notes: [...placeOf(offer), ...termsInWords(offer.terms, true)],
      action: button(say(offer.declined ? 'dismiss' : 'withdraw'), () => attempt(this.#withdraw(offer))),
    });

  /** Only its room can close an offer. @param {Wire.Invitation} offer */
  async #withdraw({ room, id }) {
    const { ask } = this.#session;
    this.#agenda.offers = this.#agenda.offers.filter((offer) => offer.id !== id);
    await Promise.all([ask({ enter: { room } }), ask({ decline: { seek: id } }), ask({ leave: {} })]);
    await this.read(ask);
  }
}

/** Whoever is to move, a game that has not begun needs both players at its table. @param {Wire.GameInProgress} game */
const needsVisitor = ({ your_turn, waiting, away_ms }) => your_turn || waiting || away_ms !== null;

/** @param {Wire.GameInProgress} game */
function gameRow(game) {
  const { room, table, opponent, your_turn, clock, left_ms, away_ms, waiting } = game;
  const deadline =
    away_ms !== null
      ? say('comeBack', { time: duration(away_ms) })
      : left_ms !== null && say('left', { time: duration(left_ms) });
  return row({
    href: `${roomPath(room)}?game=${table}`,
    heading: opponent === null ? say('alone') : playerName(opponent),
    notes: [...placeOf(game), clock && clockText(clock), game.rated && t('start.rated')],
    state: [say(waiting ? 'notBegun' : your_turn ? 'yourTurn' : 'theirTurn'), deadline && h('small', {}, deadline)],
    isDue: needsVisitor(game),
  });
}

/** @param {{room: string, game: string}} where */
const placeOf = ({ room, game }) => [gameTitle(readSpec(game)), room !== game && roomTitle(room)];

/** @param {{href: string, heading: string, notes: Child[], state?: Child, isDue?: boolean, action?: Child}} parts */
const row = ({ href, heading, notes, state, isDue, action }) =>
  h(
    'li.card',
    { key: href, class: isDue && 'due' },
    h(
      'a',
      { href },
      h('span', {}, h('strong', {}, heading), h('small', {}, notes.filter(Boolean).join(' · '))),
      state && h('span.state', {}, state),
    ),
    action,
  );
