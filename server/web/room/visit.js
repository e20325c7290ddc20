// A stay in one room, for a player or a projector: the connection, and the page's copy of the server's state.
// A snapshot replaces that copy and an event updates it. Views only read it.

/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
import { answers, describe, stateAfter } from '../lib/describe.js';
import { archiveOf } from '../lib/links.js';
import { attempt, notify } from '../lib/notices.js';
import { Session } from '../lib/session.js';
import { needsFacts, readSpec } from '../lib/spec.js';
import { forgetRoom, hostKeys, inBrowser, inTab } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { Machine } from '../machine/model.js';
import { Showing } from './showing.js';

/**
 * @typedef {object} Guest
 * @property {() => {follow: Wire.Follow, resume_seats?: Wire.SeatId[]}} entry
 * @property {(snapshot: Wire.Reply['snapshot'], ask: Ask) => void} catchUp
 * @property {(event: Wire.Event) => void} hear
 * @property {boolean} [plays] Games are shown from the visitor's own seat.
 * @property {boolean} [onlyWatches] It shows no cups, and leaves the tab's match to the room's own page.
 * @property {() => boolean} [isInAHurry] A lost connection must be noticed soon.
 */
/** @typedef {Pick<Wire.Snapshot, 'room' | 'name' | 'host' | 'featured' | 'chat'> & {machine: Machine}} Known */

/** As many as a snapshot has. */
const MOST_CHAT_LINES = 50;

export class Visit {
  /** Absent until the first snapshot. @type {Known | null} */
  #known = null;
  /** @type {Map<number, Showing>} */
  #games = new Map();
  /** @type {Wire.Presence} */
  #presence = { visitor_count: 0, visitors: [], table_count: 0, tables: [], seeks: [] };
  /** @type {Wire.Own} */
  #own = { offers: [], seats: [], chats: [], last: null, grace_ms: 0 };
  /** @type {Wire.Class} */
  #class = {
    pupils: [],
    me: null,
    guide: null,
    guesses: [],
    asking: null,
    spotlight: null,
    scene: null,
    countdown_ms: null,
    round_began_at: 0,
  };
  /** When that was heard, by `performance.now()`. */
  #classHeardAt = 0;
  /** @type {number | null} */
  #match;
  #revision = 0;
  #guest;
  /** @type {Spec | null} */
  #spec = null;
  /** What has been heard since the first snapshot, while its game is being described. @type {Wire.Event[]} */
  #early = [];
  /** @type {ReturnType<typeof answers<Wire.GameState>>} */
  #endings = answers(8);
  /** @type {Map<string, Promise<Wire.Reply | null>>} */
  #trying = new Map();

  /** @param {string} room @param {Guest} guest */
  constructor(room, guest) {
    this.roomName = room.trim().toLowerCase().replace(/\s+/g, '-');
    this.#match = guest.onlyWatches ? null : Number(inTab.get(`match:${this.roomName}`)) || null;
    this.#guest = guest;
    this.session = new Session({
      arrive: (ask) => this.#enter(ask),
      hear: (event) => this.#hear(event),
      isInAHurry: guest.isInAHurry,
      end: ({ code }) => this.#end(code),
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

  get isHost() {
    return this.#known?.host ?? false;
  }

  /** The visitor's id. */
  get me() {
    return this.session.me?.visitor ?? -1;
  }

  /** What this room calls the visitor. */
  get name() {
    return this.#known?.name ?? '';
  }

  get featured() {
    return this.#known?.featured ?? null;
  }

  get chat() {
    return this.#known?.chat ?? [];
  }

  get presence() {
    return this.#presence;
  }

  /** The visitor's offers, seats and last game, for a guest that follows them. */
  get own() {
    return this.#own;
  }

  /** What the host has put before the class, and its list, as far as the guest follows them. */
  get class() {
    return this.#class;
  }

  /** What is left of the host's countdown, if there is one. */
  get countdownMs() {
    const leftMs = this.#class.countdown_ms;
    return leftMs === null ? null : Math.max(0, leftMs - (performance.now() - this.#classHeardAt));
  }

  /** The games in progress that the page knows of. @returns {ReadonlyMap<number, Showing>} */
  get games() {
    return this.#games;
  }

  /** The match that this tab has ordered. */
  get match() {
    return this.#match;
  }

  /** Changes whenever what was read of the room's finished games may be out of date. */
  get revision() {
    return this.#revision;
  }

  /** A request whose refusal is shown as a notice. A second press while it is under way adds none. @param {Wire.Request} request */
  try(request) {
    const text = JSON.stringify(request);
    const trying =
      this.#trying.get(text) ?? attempt(this.session.ask(request)).finally(() => this.#trying.delete(text));
    this.#trying.set(text, trying);
    return trying;
  }

  /** The squares of the pattern that ended a game, once the server has said. @param {Wire.Record | null} record */
  decidingSquares(record) {
    if (record?.ending !== 'played' || !this.spec.facts?.board) return [];
    return this.#endings(record.id, () => stateAfter(this.session.ask, this.spec, record.moves))?.deciding ?? [];
  }

  /** @param {number | null} id */
  setMatch(id) {
    this.#match = id;
    if (!this.#guest.onlyWatches) inTab.set(`match:${this.roomName}`, id === null ? null : String(id));
  }

  /** The visitor's seat among these, if the guest plays. @param {(number | null)[]} visitors */
  seatAmong(visitors) {
    return this.#guest.plays && visitors.includes(this.me) ? visitors.indexOf(this.me) : null;
  }

  /** The showing of a table, brought up to date. @param {Wire.Table} table @param {Wire.TableNote[]} [notes] */
  track(table, notes) {
    const [known, note] = [this.#games.get(table.id), notes?.find((note) => note.table === table.id)];
    known?.replace(table, note);
    const game = known ?? new Showing(table, this.seatAmong(table.players.map(({ visitor }) => visitor)), note);
    game.isPrompt = Boolean(this.#guest.onlyWatches);
    this.#games.set(table.id, game);
    return game;
  }

  /** Follows other topics or another table. @param {Wire.Follow} follow */
  async follow(follow) {
    const reply = await attempt(this.session.ask({ follow }));
    if (reply) this.#take(reply.snapshot, this.session.ask);
  }

  /** Starts again from a snapshot, after a gap. @param {Wire.Reply['snapshot']} snapshot @param {Ask} ask */
  catchUp(snapshot, ask = this.session.ask) {
    const spec = this.#spec ?? readSpec(snapshot.room.game);
    const machine = this.#known?.machine ?? new Machine(this.session.ask, spec, snapshot);
    if (!this.#guest.onlyWatches) machine.reload(snapshot.machine);
    this.#revision++;
    this.#take(snapshot, ask, machine);
  }

  /** Says whether the visitor now has that name. @param {string} name */
  async rename(name) {
    const reply = await this.try({ rename: { name } });
    if (reply) this.#update({ name: reply.welcome.name });
    this.#revision++;
    return reply !== null;
  }

  /** Enters again with a key, and says whether it is the host's. @param {string} key */
  async becomeHost(key) {
    await attempt(this.#enter(this.session.ask, key));
    return this.isHost;
  }

  /** @param {Ask} ask */
  async #enter(ask, host_key = hostKeys.get(this.roomName)) {
    const entry = { room: this.roomName, host_key, resume_match: this.#match, ...this.#guest.entry() };
    const { snapshot } = await ask({ enter: entry });
    const { game } = snapshot.room;
    this.#early = [];
    if (needsFacts(readSpec(game))) this.#spec ??= (await describe(ask, { game })).spec;
    this.catchUp(snapshot, ask);
    for (const event of this.#early.splice(0)) this.#hear(event);
  }

  /** @param {Wire.Reply['snapshot']} snapshot @param {Ask} ask */
  #take(snapshot, ask, machine = this.machine) {
    const { room, name, host, featured, chat, presence, own, notes } = snapshot;
    this.#known = { room, name, host, featured, chat, machine };
    this.#presence = presence ?? { ...this.#presence, seeks: [] };
    this.#own = own ?? this.#own;
    this.#takeClass(snapshot.class);
    rememberTitle(room);
    this.setMatch(snapshot.running_match);
    const tables = [...snapshot.tables, ...snapshot.seats.map((seated) => seated.table)];
    this.#games = new Map(tables.map((table) => [table.id, this.track(table, notes)]));
    this.#guest.catchUp(snapshot, ask);
  }

  /** @param {Wire.Class | undefined} heard */
  #takeClass(heard) {
    if (heard) [this.#class, this.#classHeardAt] = [heard, performance.now()];
  }

  /** @param {string} code Why the server has turned the visitor away. */
  #end(code) {
    if (code === 'room_deleted' || (code === 'unknown_room' && archiveOf(this.roomName))) forgetRoom(this.roomName);
    if (['locked', 'removed'].includes(code) && !this.hasEntered && hostKeys.get(this.roomName)) {
      hostKeys.set(this.roomName, null);
      notify(t('host.wrongKey'));
    }
  }

  /** @param {Partial<Known>} changes */
  #update(changes) {
    this.#known &&= { ...this.#known, ...changes };
  }

  /** @param {Wire.Event} event */
  #hear(event) {
    if (!this.#known) return void this.#early.push(event);
    const { snapshot, table, featured, moved, finished, learned, machine_changed, room, chat, presence, own } = event;
    if (snapshot) this.catchUp(snapshot);
    if (table) this.track(table, table.notes);
    if (featured) this.#update({ featured: this.track(featured).table.id });
    if (moved) this.#games.get(moved.table)?.move(moved);
    if (finished) this.#games.get(finished.record.id)?.finish(finished.record, finished.lesson, finished.summary);
    if (finished) this.#games.delete(finished.record.id);
    if (finished || event.rated || machine_changed) this.#revision++;
    if (learned) this.machine.learn(learned);
    if (machine_changed) this.machine.reload(machine_changed);
    if (room) this.#update({ room });
    if (room) rememberTitle(room);
    if (chat) this.#update({ chat: [...this.chat, chat].slice(-MOST_CHAT_LINES) });
    if (presence) this.#presence = presence;
    if (presence) this.#update({ name: presence.visitors.find(({ id }) => id === this.me)?.name ?? this.name });
    if (own) this.#own = own;
    this.#takeClass(event.class);
    if (event.progress) notify(t('host.relearning', event.progress));
    if (event.match_ended) this.setMatch(null);
    this.#guest.hear(event);
  }
}

/** For the pages that name a room without entering it. @param {Wire.RoomInfo} room */
function rememberTitle({ name, settings }) {
  const key = `title:${archiveOf(name) || name}`;
  if (!archiveOf(name) || inBrowser.get(key) === null) inBrowser.set(key, settings.title ?? null);
}
