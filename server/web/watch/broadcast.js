// A spectator's stay in a room: the game on show, what is said of it, and the score of its series.

import { address } from '../lib/address.js';
import { redraw } from '../lib/screen.js';
import { unlessRefused } from '../lib/timing.js';
import { Showing } from '../room/showing.js';
import { Television } from '../room/television.js';
import { Visit } from '../room/visit.js';
import { Annotations } from './annotations.js';

/** @typedef {{annotations: Annotations, series: number | null, isRead: boolean}} Notes */

/** Stands for the exhibition among the ids of matches. */
const EXHIBITION = 0;

export class Broadcast {
  /** @type {WeakMap<Showing, Notes>} */
  #notes = new WeakMap();
  /** Null while one is being read. @type {Map<number, Wire.Series | null>} */
  #scores = new Map();
  /** The last game of a match that had none in play. @type {Showing | undefined} */
  #stored;
  #isUnknown = false;
  /** @type {Television} */
  #television;
  #id;

  /** @param {string} room @param {() => Wire.Follow} follow With a `table`, one match or game. Without, the TV. */
  constructor(room, follow) {
    this.#id = follow().table ?? null;
    this.visit = new Visit(room, {
      onlyWatches: true,
      entry: () => ({ follow: follow() }),
      catchUp: () => this.#catchUp(),
      hear: (event) => this.#hear(event),
    });
    this.#television = new Television(this.visit, {
      ...(this.#id !== null && { choose: () => [...this.visit.games.values()].at(-1) ?? this.#stored }),
      isHeld: () => this.isSteppedBack,
      onSwitch: () => {
        if (address.has('move')) address.amend({ move: null });
        this.#read();
      },
    });
    address.onChange(() => this.#television.tune());
  }

  get game() {
    return this.#television.game;
  }

  get annotations() {
    return this.game ? this.#notesOn(this.game).annotations : new Annotations();
  }

  /** The running score of the match or the exhibition that is on show. */
  get series() {
    return this.#scores.get(this.#id ?? (this.game && this.#notesOn(this.game).series) ?? -1) ?? null;
  }

  /** The id is that of no match, and of no game in progress. */
  get isUnknown() {
    return this.#isUnknown;
  }

  /** The spectator is looking at an earlier move, so the next game must wait. */
  get isSteppedBack() {
    return (address.number('move') ?? Infinity) < (this.game?.table.moves.length ?? 0);
  }

  /** @param {Showing} game */
  #notesOn(game) {
    const { match_id, exhibition } = game.table;
    const fresh = { annotations: new Annotations(), series: exhibition ? EXHIBITION : match_id, isRead: false };
    if (!this.#notes.has(game)) this.#notes.set(game, fresh);
    return /** @type {Notes} */ (this.#notes.get(game));
  }

  #catchUp() {
    if (this.game) this.#notesOn(this.game).isRead = false;
    this.#scores.clear();
    this.#television.tune();
    this.#read();
    if (this.#id !== null) this.#readMatch(this.#id);
  }

  /** @param {Wire.Event} event */
  #hear({ annotated, table, featured, series }) {
    const game = this.visit.games.get(annotated?.table ?? (table ?? featured)?.id ?? -1);
    const notes = game && this.#notesOn(game);
    if (annotated) notes?.annotations.add([annotated.annotation]);
    if (table) notes?.annotations.keepFirst(table.moves.length);
    // The TV tells nothing of a game while it shows another.
    if (featured && notes) notes.isRead = false;
    if (series) this.#scores.set(series.id ?? EXHIBITION, series);
    this.#television.tune();
    this.#read();
  }

  /** Fetches what happened in the game on show before the page heard of it. */
  async #read() {
    const { game } = this;
    if (!game || this.#notesOn(game).isRead) return;
    const [notes, { id }] = [this.#notesOn(game), game.table];
    notes.isRead = true;
    if (this.#id === null && notes.series !== null && !this.#scores.has(notes.series)) this.#readScore(notes.series);
    const isLive = this.visit.games.has(id);
    // A thousand spectators who saw a game begin have no need to ask.
    if (isLive && game.table.moves.length === 0) return;
    const live = isLive ? (await this.#ask({ get_live_game: { table: id } }))?.live_game : null;
    const replay = live ? null : (await this.#ask({ get_replay: { id } }))?.replay;
    if (live) game.fillPlies(live.table.moves, live.plies);
    if (replay) game.conclude(replay);
    notes.annotations.add((live ?? replay)?.annotations ?? []);
    this.#television.tune();
    redraw();
  }

  /** @param {number} key */
  async #readScore(key) {
    this.#scores.set(key, null);
    const series = (await this.#ask({ get_series: { id: key === EXHIBITION ? null : key } }))?.series ?? null;
    // An event that came meanwhile is the later news.
    if (!this.#scores.get(key)) this.#scores.set(key, series);
    return series;
  }

  /** @param {number} id */
  async #readMatch(id) {
    const series = await this.#readScore(id);
    const last = series?.recent.at(-1)?.id;
    this.#isUnknown = !series && !this.game;
    if (last === undefined || this.visit.games.size > 0 || this.game?.table.id === last) return;
    const replay = (await this.#ask({ get_replay: { id: last } }))?.replay;
    if (!replay || this.visit.games.size > 0) return;
    this.#stored = Showing.ofReplay(replay, null);
    this.#television.tune();
  }

  /** @param {Wire.Request} request */
  #ask(request) {
    return this.visit.session.ask(request).catch(unlessRefused);
  }
}
