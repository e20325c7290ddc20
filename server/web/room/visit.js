// A stay in one room, for a player or a projector: the connection, and all that it has heard.

/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
import { answers, describe, stateAfter } from '../lib/describe.js';
import { attempt, notify } from '../lib/notices.js';
import { Session } from '../lib/session.js';
import { needsFacts, readSpec } from '../lib/spec.js';
import { hostKeys, inTab } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { Machine } from '../machine/model.js';
import { Showing } from './showing.js';

/**
 * @typedef {object} Guest
 * @property {() => {follow: object, resume_seats?: Wire.SeatId[]}} entry
 * @property {(snapshot: Wire.Snapshot, ask: Ask) => void} catchUp
 * @property {(event: Wire.Event) => void} hear
 */

const MOST_CHAT_LINES = 100;

export class Visit {
  isHost = false;
  /** What this room calls the visitor. */
  name = '';
  /** The games in progress whose moves are heard. @type {Map<number, Showing>} */
  games = new Map();
  /** @type {number | null} */
  featured = null;
  /** @type {Wire.ChatLine[]} */
  chat = [];
  /** @type {Wire.Presence} */
  presence = { visitor_count: 0, visitors: [], table_count: 0, tables: [], seeks: [] };
  /** The match that this tab has ordered. @type {number | null} */
  match;
  /** Absent until the first snapshot. @type {{room: Wire.RoomInfo, machine: Machine} | null} */
  #known = null;
  #guest;
  /** @type {Spec | null} */
  #spec = null;
  /** What has been heard since the first snapshot, while its game is being described. @type {Wire.Event[]} */
  #early = [];
  /** @type {ReturnType<typeof answers<Wire.GameState>>} */
  #endings = answers(8);

  /** @param {string} room @param {Guest} guest */
  constructor(room, guest) {
    this.roomName = room.trim().toLowerCase().replace(/\s+/g, '-');
    this.match = Number(inTab.get(`match:${this.roomName}`)) || null;
    this.#guest = guest;
    this.session = new Session({
      arrive: (ask) => this.#enter(ask),
      hear: (event) => this.#hear(event),
      end: ({ code }) => {
        if (code === 'room_deleted') hostKeys.set(this.roomName, null);
      },
    });
  }

  get hasEntered() {
    return this.#known !== null;
  }

  get room() {
    return /** @type {Wire.RoomInfo} */ (this.#known?.room);
  }

  get machine() {
    return /** @type {Machine} */ (this.#known?.machine);
  }

  get spec() {
    return this.machine.spec;
  }

  /** A request whose refusal is shown as a notice. @param {Wire.Request} request */
  try(request) {
    return attempt(this.session.ask(request));
  }

  /** The squares of the pattern that ended a game, once the server has said. @param {Wire.Record | null} record */
  decidingSquares(record) {
    if (record?.ending !== 'played' || !this.spec.facts?.board) return [];
    return this.#endings(record.id, () => stateAfter(this.session.ask, this.spec, record.moves))?.deciding ?? [];
  }

  /** @param {number | null} id */
  setMatch(id) {
    this.match = id;
    inTab.set(`match:${this.roomName}`, id === null ? null : String(id));
  }

  /** The showing of a table, brought up to date. @param {Wire.Table} table */
  track(table) {
    const game = this.games.get(table.id) ?? new Showing(table);
    if (this.games.has(table.id)) game.replace(table);
    this.games.set(table.id, game);
    return game;
  }

  /** @param {Wire.Reply['snapshot']} snapshot @param {Ask} ask */
  catchUp(snapshot, ask = this.session.ask) {
    const { room, machine } = snapshot;
    this.#known = {
      room,
      machine: this.#known?.machine ?? new Machine(this.session.ask, this.#spec ?? readSpec(room.game), snapshot),
    };
    this.machine.reload(machine);
    Object.assign(this, { isHost: snapshot.host, featured: snapshot.featured, chat: snapshot.chat });
    this.name = snapshot.name;
    this.presence = snapshot.presence ?? this.presence;
    this.setMatch(snapshot.running_match);
    const tables = [...snapshot.tables, ...snapshot.seats.map((seated) => seated.table)];
    this.games = new Map(tables.map((table) => [table.id, this.track(table)]));
    this.#guest.catchUp(snapshot, ask);
  }

  /** Enters again with a key, and says whether it is the host's. @param {string} key */
  async becomeHost(key) {
    await attempt(this.#enter(this.session.ask, key));
    return this.isHost;
  }

  /** @param {Ask} ask */
  async #enter(ask, host_key = hostKeys.get(this.roomName)) {
    const entry = { room: this.roomName, host_key, resume_match: this.match, ...this.#guest.entry() };
    const { snapshot } = await ask({ enter: entry });
    const { game } = snapshot.room;
    this.#early = [];
    if (needsFacts(readSpec(game))) this.#spec ??= (await describe(ask, { game })).spec;
    this.catchUp(snapshot, ask);
    for (const event of this.#early.splice(0)) this.#hear(event);
  }

  /** @param {Wire.Event} event */
  #hear(event) {
    if (!this.#known) return void this.#early.push(event);
    const { snapshot, table, featured, moved, finished, learned, machine_changed, room, chat, presence } = event;
    if (snapshot) this.catchUp(snapshot);
    if (table) this.track(table);
    if (featured) this.featured = this.track(featured).table.id;
    if (moved) this.games.get(moved.table)?.move(moved);
    if (finished) this.games.get(finished.record.id)?.finish(finished.record, finished.lesson);
    if (finished) this.games.delete(finished.record.id);
    if (learned) this.machine.learn(learned);
    if (machine_changed) this.machine.reload(machine_changed);
    if (room) this.#known.room = room;
    if (chat) this.chat = [...this.chat, chat].slice(-MOST_CHAT_LINES);
    if (presence) this.presence = presence;
    if (event.progress) notify(t('host.relearning', event.progress));
    if (event.match_ended) this.setMatch(null);
    this.#guest.hear(event);
  }
}
