// What one tab does in a room: its seat, its wish for an opponent, and what it watches.

/** @import { Ask } from '../lib/session.js' */
/** @import { Showing } from './showing.js' */
import { notify } from '../lib/notices.js';
import { focusSoon } from '../lib/screen.js';
import { newKey } from '../lib/session.js';
import { inTab } from '../lib/storage.js';
import { unlessRefused } from '../lib/timing.js';
import { signed, t } from '../lib/words.js';
import { Coach } from './coach.js';
import { Replay } from './replay.js';
import { Television } from './television.js';
import { Visit } from './visit.js';

const TOPICS = ['machine', 'chat', 'results', 'missed'];
/** The list of who plays whom is sent whole, so in a crowd it would fill a school's wireless network. */
const CROWD = 12;

export class Player {
  /** This tab's own game, also once it is over. @type {Showing | null} */
  game = null;
  /** @type {Showing | Television | null} */
  watching = null;
  /** @type {Replay | null} */
  replay = null;
  /** @type {{seek: Wire.Seek, request: Wire.Request} | null} */
  waiting = null;
  /** @type {Wire.Seek[]} */
  challenges = [];
  /** The visitor's games that another tab or device holds. @type {Wire.SeatId[]} */
  elsewhere = [];
  /** The last game that ended while the visitor was away. @type {Wire.Record | null} */
  missed = null;
  /** Called when a game in the room ends. */
  onResult = () => {};

  #isStarting = false;
  #followsPresence = true;

  /** @param {string} room */
  constructor(room) {
    this.visit = new Visit(room, {
      entry: () => ({ follow: this.#follow(), resume_seats: this.#heldSeat ? [this.#heldSeat] : [] }),
      catchUp: (snapshot, ask) => this.#catchUp(snapshot, ask),
      hear: (event) => this.#hear(event),
    });
    this.coach = new Coach(this.visit);
  }

  /** The game on the screen. */
  get shown() {
    return this.watching instanceof Television ? this.watching.game : (this.watching ?? this.game);
  }

  get isPlaying() {
    return this.game !== null && !this.game.isOver;
  }

  /** Asks for a game. @param {'sit' | 'challenge' | 'accept' | 'rematch' | 'reopen'} how @param {object} fields */
  async start(how, fields) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    await this.stopWaiting();
    await this.#ask(/** @type {Wire.Request} */ ({ [how]: { key: newKey(), ...fields } }));
    this.#isStarting = false;
  }

  async stopWaiting() {
    const seek = this.waiting?.seek.id;
    this.waiting = null;
    if (seek) await this.visit.session.ask({ decline: { seek } }).catch(unlessRefused);
  }

  /** @param {Wire.SeatId} seat */
  takeOver(seat) {
    return this.#ask({ resume: { ...seat, take_over: true } });
  }

  /** @param {string} move */
  async play(move) {
    const { game } = this;
    if (!game?.isMyTurn) return;
    const { id: table, version } = game.table;
    game.answered = version;
    // The place that was pressed is about to vanish, and the keyboard must stay on the board.
    if (document.activeElement instanceof SVGElement) focusSoon('.board');
    if (!(await this.visit.try({ move: { table, version, move } }))) game.answered = -1;
  }

  /** @param {Wire.Table | 'tv' | null} what */
  async watch(what) {
    if (what === null && this.watching === null) return;
    this.replay = null;
    this.watching = what === 'tv' ? new Television(this.visit) : what && this.visit.track(what);
    if (what) scrollTo(0, 0);
    await this.#refollow();
  }

  /** Follows who is in the room, unless they are many and their list is out of sight. @param {boolean} isInSight */
  mindCrowd(isInSight) {
    const wanted = isInSight || this.visit.presence.visitor_count <= CROWD;
    if (wanted === this.#followsPresence) return;
    this.#followsPresence = wanted;
    this.visit.presence.seeks = [];
    this.#refollow();
  }

  /** @param {number} id */
  async openReplay(id) {
    const reply = await this.visit.try({ get_replay: { id } });
    if (!reply) return;
    this.visit.machine.explainer.forget();
    [this.replay, this.missed] = [new Replay(this.visit, reply.replay), null];
    scrollTo(0, 0);
    focusSoon('.replay input');
  }

  /** Kept by the tab, so that a reload returns to its own game and leaves other tabs theirs. @returns {Wire.SeatId | null} */
  get #heldSeat() {
    const [table, seat] = inTab.get(`seat:${this.visit.roomName}`)?.split(' ').map(Number) ?? [];
    return table ? { table, seat } : null;
  }

  set #heldSeat(held) {
    inTab.set(`seat:${this.visit.roomName}`, held && `${held.table} ${held.seat}`);
  }

  #follow() {
    const topics = this.#followsPresence ? [...TOPICS, 'presence'] : TOPICS;
    if (this.watching instanceof Television) return { topics: [...topics, 'tv', 'exhibition'] };
    return { topics, table: this.watching?.table.id };
  }

  async #refollow() {
    const reply = await this.visit.try({ follow: this.#follow() });
    if (reply) this.visit.catchUp(reply.snapshot);
  }

  /** @param {Wire.Request} request */
  async #ask(request) {
    const reply = await this.visit.try(request);
    if (reply?.seated) this.#sit(reply.seated);
    if (reply?.waiting) this.waiting = { seek: reply.waiting, request };
    if (reply?.ended) await this.openReplay(reply.ended.table);
  }

  /** @param {Wire.Seated} seated */
  #sit({ table, seat, seek }) {
    const game = Object.assign(this.visit.track(table), { seat });
    this.#heldSeat = { table: table.id, seat };
    this.elsewhere = this.elsewhere.filter((other) => other.table !== table.id);
    this.challenges = this.challenges.filter((challenge) => challenge.id !== seek);
    if (this.game === game) return;
    Object.assign(this, { game, waiting: null, replay: null, missed: null });
    this.coach.attend(game);
    this.watch(null);
    scrollTo(0, 0);
    focusSoon('.board');
  }

  /** @param {Wire.Snapshot} snapshot @param {Ask} ask */
  #catchUp({ seats, missed }, ask) {
    const held = seats.findLast((seated) => seated.held);
    this.#heldSeat = null;
    this.elsewhere = seats.map(({ table, seat }) => ({ table: table.id, seat }));
    if (this.game && this.elsewhere.some(({ table }) => table === this.game?.table.id) && !held) this.game = null;
    if (held) this.#sit(held);
    else if (this.elsewhere.length > 0) this.#resumeIfFree(this.elsewhere[0], ask);
    this.missed = missed.findLast((record) => record.id !== this.game?.table.id) ?? this.missed;
    if (this.watching instanceof Television) this.watching.tune();
    for (const game of new Set([this.game, this.shown])) if (game) this.#finishIfGone(game);
    if (this.visit.session.state === 'online') return;
    // Seeks and challenges last only as long as their connection. The server repeats those that still stand.
    this.challenges = [];
    if (this.waiting) this.#ask(this.waiting.request);
  }

  /** @param {Wire.SeatId} seat @param {Ask} ask */
  async #resumeIfFree(seat, ask) {
    const reply = await ask({ resume: seat }).catch(unlessRefused);
    if (reply?.seated) this.#sit(reply.seated);
  }

  /** @param {Showing} game */
  async #finishIfGone(game) {
    if (game.isOver || this.visit.games.has(game.table.id)) return;
    const reply = await this.visit.session.ask({ get_game: { id: game.table.id } }).catch(unlessRefused);
    if (reply) game.finish(reply.game, null);
    else if (game === this.game) this.game = null;
    else this.watching = null;
  }

  /** @param {Wire.Event} event */
  #hear({ seated, seat_taken, challenged, seek_closed, finished, learned, machine_changed, rated }) {
    if (seated) this.#sit(seated);
    if (seat_taken) this.#loseSeat(seat_taken);
    if (challenged) this.challenges = [...this.challenges.filter(({ id }) => id !== challenged.id), challenged];
    if (seek_closed) this.#closeSeek(seek_closed.seek, seek_closed.declined);
    if (finished) {
      this.elsewhere = this.elsewhere.filter(({ table }) => table !== finished.record.id);
      this.onResult();
    }
    if (learned && learned.table === this.game?.table.id) this.visit.machine.readInsight(learned.number);
    // A stand-in has played out a game that was given up.
    if (learned && learned.table === this.shown?.table.id && !this.shown.isSettled) this.shown.settle(learned);
    if (machine_changed) this.shown?.forgetLesson();
    if (rated && rated.table === this.game?.table.id) {
      const { before, after } = rated.changes[this.game.seat ?? 0];
      notify(t('rated', { rating: Math.round(after.value), change: signed(Math.round(after.value - before.value)) }));
    }
    if (this.watching instanceof Television) this.watching.tune();
  }

  /** @param {Wire.SeatId} seat */
  #loseSeat(seat) {
    this.elsewhere.push(seat);
    if (this.game?.table.id !== seat.table) return;
    this.visit.games.delete(seat.table);
    [this.game, this.#heldSeat] = [null, null];
  }

  /** @param {string} id @param {boolean} declined */
  #closeSeek(id, declined) {
    this.challenges = this.challenges.filter((challenge) => challenge.id !== id);
    if (this.waiting?.seek.id !== id) return;
    this.waiting = null;
    notify(t(declined ? 'seek.declined' : 'seek.closed'));
  }
}
