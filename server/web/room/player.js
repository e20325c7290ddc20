// What one tab does in a room. It has the server follow the address, and sends the visitor's requests.

/** @import { Showing } from './showing.js' */
import { address } from '../lib/address.js';
import { notify } from '../lib/notices.js';
import { focusSoon } from '../lib/screen.js';
import { newKey } from '../lib/session.js';
import { unlessRefused } from '../lib/timing.js';
import { LatestTournament } from '../tournament/latest.js';
import { Coach } from './coach.js';
import { Holding } from './holding.js';
import { Opened } from './opened.js';
import { resultOf } from './results.js';
import { SOUGHT, Seeking } from './seeking.js';
import { Television } from './television.js';
import { isTicking } from './terms.js';
import { Visit } from './visit.js';

const TOPICS = ['machine', 'chat', 'results', 'own', 'tournament'];
/** The list of who plays whom is sent whole, so in a crowd it would fill a school's wireless network. */
const CROWD = 12;
/** Views that lead to a game, and to which Back should not return from it. */
const PASSING_VIEWS = ['join', 'pair', 'new', 'local', 'challenge'];

export class Player {
  /** @type {Opened | null} */
  #opened = null;
  /** What the server was last asked to follow, and whether it has answered. */
  #following = { follow: /** @type {Wire.Follow} */ ({}), isAnswered: false };
  #wantsPresence = true;
  #isStarting = false;
  #presenceRevision = 0;
  /** @type {Holding} */
  #holding;
  #seeking;
  /** It follows the games that train the machine. */
  #television;

  /** @param {string} room */
  constructor(room) {
    /** @type {Visit} */
    this.visit = new Visit(room, {
      plays: true,
      entry: () => ({ follow: this.#following.follow, resume_seats: this.#holding.seats }),
      catchUp: (snapshot) => this.#catchUp(snapshot),
      hear: (event) => this.#hear(event),
      isInAHurry: () => this.ownGames.some(isTicking),
    });
    this.coach = new Coach(this);
    this.#holding = new Holding(this.visit);
    this.#seeking = new Seeking(this.visit, (reply) => this.#open(reply));
    this.tournament = new LatestTournament(this.visit);
    this.#television = new Television(this.visit, {
      choose: () => [...this.visit.games.values()].find(({ table }) => table.match_id === (this.visit.match ?? -1)),
    });
    this.#following = { follow: this.#wanted(address.number('game')), isAnswered: true };
    address.onChange(() => this.#sync());
    addEventListener('visibilitychange', () => this.#sync());
  }

  /** The game on the screen. */
  get shown() {
    return address.has('training') ? this.#television.game : (this.#opened?.game ?? null);
  }

  /** The address names a game that the room does not have. */
  get isGameUnknown() {
    return this.#opened?.isUnknown ?? true;
  }

  /** The visitor's games in progress here. */
  get ownGames() {
    const ids = new Set(this.visit.own.seats.map(({ table }) => table));
    return [...ids].flatMap((id) => this.visit.games.get(id) ?? []);
  }

  /** Changes whenever an offer in the room may have opened or closed. */
  get offersRevision() {
    return this.#presenceRevision;
  }

  /** @param {Showing} game */
  holds(game) {
    return this.#holding.has(game.table.id);
  }

  /** Whether this tab is told of a game's moves. @param {Showing} game */
  hears(game) {
    return game === this.shown || this.holds(game);
  }

  /** Asks for a game, and opens it. @param {'sit' | 'challenge' | 'accept' | 'rematch' | 'reopen'} how @param {object} fields */
  async start(how, fields) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    const reply = await this.visit.try(/** @type {Wire.Request} */ ({ [how]: { key: newKey(), ...fields } }));
    this.#isStarting = false;
    if (!reply) this.#presenceRevision++;
    else if (how === 'challenge' && reply.waiting) address.replace({ join: reply.waiting.id });
    else this.#open(reply);
  }

  /** A request from the visitor's seat. @param {Showing} game @param {Wire.Request} request */
  act(game, request) {
    this.takeSeat(game);
    return this.visit.try(request);
  }

  /** @param {Showing} game */
  takeSeat(game) {
    this.#holding.takeOver(game);
  }

  /** @param {Showing} game @param {string} move */
  async play(game, move) {
    if (!game.isMyTurn) return;
    const { id: table, version } = game.table;
    game.answer(move);
    // The place that was pressed is about to vanish, and the keyboard must stay on the board.
    if (document.activeElement instanceof SVGElement) focusSoon('.board');
    if (!(await this.act(game, { move: { table, version, move } }))) game.answer(null);
  }

  /** Follows who is in the room, unless they are many and their list is out of sight. @param {boolean} isInSight */
  mindCrowd(isInSight) {
    const wanted = isInSight || this.visit.presence.visitor_count <= CROWD;
    if (wanted === this.#wantsPresence) return;
    this.#wantsPresence = wanted;
    this.#sync();
  }

  /** Makes up whatever differs between the address and what the page holds. It is safe to call at any time. */
  #sync() {
    if (!this.visit.hasEntered) return;
    const id = address.number('game');
    if (id !== (this.#opened?.id ?? null)) {
      this.#opened = id === null ? null : new Opened(this.visit, id);
      this.visit.machine.explainer.forget();
    }
    const wanted = this.#wanted(id);
    if (JSON.stringify(wanted) !== JSON.stringify(this.#following.follow)) this.#follow(wanted);
    this.#opened?.sync(this.#following.isAnswered);
    const { shown } = this;
    if (shown) shown.onChange = () => this.#attend(shown);
    if (shown) this.coach.attend(shown);
    for (const game of this.ownGames) {
      // Sitting down at a game that waits would start its clock.
      if (!game.note?.waiting || (game === shown && !document.hidden)) this.#holding.claim(game);
    }
    if (address.has('training')) this.#television.tune();
    this.#seeking.sync();
  }

  /** @param {Showing} game */
  #attend(game) {
    if (game !== this.#opened?.game) return;
    this.#opened.remember();
    this.#opened.sync(false);
    this.coach.attend(game);
  }

  /** @param {number | null} id @returns {Wire.Follow} */
  #wanted(id) {
    const topics = [...TOPICS, this.visit.isHost ? 'class' : 'guide', ...(this.#wantsPresence ? ['presence'] : [])];
    // A connection hears its own seats anyway, and a class's new games should not each cost a snapshot.
    const isHeard = this.visit.hasEntered && (this.#holding.has(id ?? -1) || this.#opened?.game?.isOver);
    return { topics, table: isHeard && this.#following.follow.table !== id ? null : id };
  }

  /** @param {Wire.Follow} follow */
  async #follow(follow) {
    const following = (this.#following = { follow, isAnswered: /** @type {boolean} */ (false) });
    await this.visit.follow(follow);
    following.isAnswered = true;
    this.#sync();
  }

  /** Opens the game that a reply or an event names. @param {Partial<Pick<Wire.Reply, 'seated' | 'ended'>>} news */
  #open({ seated, ended }) {
    const [game, before] = [seated && this.#holding.sit(seated), this.#opened?.game];
    const id = game?.table.id ?? ended?.table;
    if (id === undefined || game === before) return;
    const wasSeeking = address.has('pair');
    if (wasSeeking && game?.rival && before && before.seat !== null && !before.isOver) this.#abandon(before);
    const next = { game: id, ...address.pick('tab', ...(game && !game.rival ? SOUGHT : [])) };
    if (PASSING_VIEWS.some(address.has)) address.replace(next);
    else address.go(next);
    scrollTo(0, 0);
    focusSoon('.board');
  }

  /** Ends the game that passed the time until an opponent came. @param {Showing} game */
  async #abandon({ table: { id: table } }) {
    const { ask } = this.visit.session;
    await ask({ abort: { table } })
      .catch(() => ask({ resign: { table } }))
      .catch(unlessRefused);
  }

  /** @param {Wire.Snapshot} snapshot */
  #catchUp(snapshot) {
    this.#holding.catchUp(snapshot);
    this.#opened?.doubt();
    this.#presenceRevision++;
    if (this.visit.session.state !== 'online') {
      this.#seeking.renew();
      this.tournament.resume();
    }
    this.#sync();
  }

  /** @param {Wire.Event} event */
  #hear(event) {
    const { seated, own, presence } = event;
    this.#holding.hear(event);
    this.#opened?.hear(event);
    this.#seeking.hear(event);
    this.tournament.take(event.tournament);
    const game = this.#opened?.game;
    // The next game of a tournament opens at once, over the result of the last.
    if (seated && game?.record?.no_lesson === 'tournament') notify(resultOf(this.visit.spec, game.record, game.seat));
    const isBusy = game?.rival && !game.isOver;
    if (seated && isBusy) this.#holding.sit(seated);
    else if (seated) this.#open({ seated });
    if (own || presence) this.#presenceRevision++;
    // A game that began in another tab comes only with a snapshot.
    if (own?.seats.some(({ table }) => !this.visit.games.has(table))) this.#follow(this.#following.follow);
    this.#sync();
  }
}
