// The game that the address names: in progress, or else read from the store.

/** @import { Visit } from './visit.js' */
import { redraw } from '../lib/screen.js';
import { inBrowser } from '../lib/storage.js';
import { throttled, unlessRefused } from '../lib/timing.js';
import { Showing } from './showing.js';

export class Opened {
  /** @type {Showing | null} */
  #game = null;
  #isUnknown = false;
  /** Whether the stored game has been asked for since it last may have changed. */
  #isRead = false;
  #hasInsight = false;
  /** @type {Wire.Insight | null} */
  #insight = null;
  #visit;

  /** @param {Visit} visit @param {number} id */
  constructor(visit, id) {
    this.#visit = visit;
    this.id = id;
  }

  get game() {
    return this.#game;
  }

  /** The room has no such game. */
  get isUnknown() {
    return this.#isUnknown;
  }

  /** Fetches whatever is missing. @param {boolean} isFollowed Whether the game would be known if it were in progress. */
  sync(isFollowed) {
    const live = this.#visit.games.get(this.id);
    if (live && live !== this.#game) this.#adopt(live);
    if (!live && isFollowed && !this.#isRead) this.#readStored();
    const game = this.#game;
    if (!game) return;
    if (!game.hasAllPlies) this.#readPlies();
    if (game.seat !== null && game.lesson && !this.#hasInsight) this.#readInsight(game.lesson);
  }

  /** Call after a gap in the events. */
  doubt() {
    this.#isRead = false;
  }

  /** @param {Wire.Event} event */
  hear({ finished, rated, learned, machine_changed }) {
    if (finished?.record.id === this.id) this.#isRead = this.#game?.isOver ?? false;
    // A stand-in has played out a game that was given up.
    const isLate = learned?.table === this.id && !this.#game?.isSettled;
    if (learned && isLate) this.#game?.settle(learned);
    if (machine_changed) this.#game?.forgetLesson();
    if (machine_changed || isLate || rated?.table === this.id) this.doubt();
  }

  /** The server tells of a draw or a lesson only as it happens, so the browser keeps those of its own latest game. */
  remember() {
    const { seat = null, draws = [], lesson } = this.#game ?? {};
    if (seat === null || (draws.length === 0 && !lesson)) return;
    inBrowser.set('draws', JSON.stringify({ of: this.#name, draws, lesson, insight: this.#insight }));
  }

  get #name() {
    return `${this.#visit.roomName} ${this.id}`;
  }

  /** @param {Showing} game */
  #adopt(game) {
    [this.#game, this.#isUnknown] = [game, false];
    const seen = JSON.parse(inBrowser.get('draws') ?? '{}');
    if (seen.of !== this.#name || game.seat === null) return;
    game.recall(seen);
    this.#insight = seen.insight;
  }

  /** @param {Wire.Lesson} lesson */
  async #readInsight(lesson) {
    const { machine } = this.#visit;
    this.#hasInsight = true;
    await machine.readInsight(lesson.number, this.#insight);
    this.#insight = machine.insightOf(lesson);
    this.remember();
  }

  async #readStored() {
    this.#isRead = true;
    const replay = (await this.#visit.session.ask({ get_replay: { id: this.id } }).catch(unlessRefused))?.replay;
    if (!replay) this.#isUnknown = !this.#visit.games.has(this.id);
    else if (this.#game) this.#game.conclude(replay);
    else this.#adopt(Showing.ofReplay(replay, this.#visit.seatAmong(replay.record.visitors)));
    this.sync(false);
    redraw();
  }

  #readPlies = throttled(0, async () => {
    const game = this.#game;
    if (!game || game.hasAllPlies) return;
    const question = { game: this.#visit.spec.text, moves: game.table.moves, plies: true };
    const { plies } = (await this.#visit.session.ask({ describe_game: question })).game_description;
    game.fillPlies(question.moves, plies);
  });
}
