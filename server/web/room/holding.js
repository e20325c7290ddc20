// The seats that this tab's connection holds. The server lets one connection move from a seat, but every tab
// shows the game alike, and the one in which the visitor acts takes the seat over.

/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { inTab } from '../lib/storage.js';
import { unlessRefused } from '../lib/timing.js';

export class Holding {
  /** By table. Kept by the tab, so that a reload returns to its own seats. @type {Map<number, number>} */
  #held;
  /** Tables whose seat was asked for, and has not changed hands since. @type {Set<number>} */
  #asked = new Set();
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#held = new Map(JSON.parse(inTab.get(`seats:${visit.roomName}`) ?? '[]'));
  }

  get seats() {
    return [...this.#held].map(([table, seat]) => ({ table, seat }));
  }

  /** @param {number} table */
  has(table) {
    return this.#held.has(table);
  }

  /** @param {Wire.Reply['seated']} seated */
  sit({ table, seat, notes }) {
    const game = this.#visit.track(table, notes);
    this.#hold(game, seat);
    this.#save();
    return game;
  }

  /** Takes a seat that is free, since an empty one loses its game. @param {Showing} game */
  claim(game) {
    const { id: table } = game.table;
    if (this.has(table) || this.#asked.has(table)) return;
    this.#asked.add(table);
    this.#resume(game, false);
  }

  /** Takes the seat from another tab, if need be. Requests are carried out in order, so the next may count on it. @param {Showing} game */
  takeOver(game) {
    if (!this.has(game.table.id) && !game.isOver) this.#resume(game, true);
  }

  /** @param {Wire.Snapshot} snapshot */
  catchUp({ seats }) {
    this.#held.clear();
    this.#asked.clear();
    for (const { table, seat, held } of seats) {
      const game = this.#visit.games.get(table.id);
      if (held && game) this.#hold(game, seat);
    }
    this.#save();
  }

  /** @param {Wire.Event} event */
  hear({ table, seat_taken, finished }) {
    if (table) this.#asked.delete(table.id);
    if (seat_taken) this.#asked.add(seat_taken.table);
    if (this.#held.delete(seat_taken?.table ?? finished?.record.id ?? -1)) this.#save();
  }

  /** @param {Showing} game @param {boolean} take_over */
  async #resume({ table, seat }, take_over) {
    const request = { resume: { table: table.id, seat: seat ?? 0, take_over } };
    const reply = await this.#visit.session.ask(request).catch(unlessRefused);
    if (reply?.seated) this.sit(reply.seated);
  }

  /** @param {Showing} game @param {number} seat */
  #hold(game, seat) {
    // One visitor may play itself from two tabs, and then each has its own side.
    if (!game.isOnOneScreen) game.seat = seat;
    this.#held.set(game.table.id, seat);
  }

  #save() {
    inTab.set(`seats:${this.#visit.roomName}`, JSON.stringify([...this.#held]));
  }
}
