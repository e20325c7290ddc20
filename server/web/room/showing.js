// One game as it is shown. The machine answers at once, so events wait their turn and a draw takes a moment.

import { prefersStillness, redraw } from '../lib/screen.js';
import { pause } from '../lib/timing.js';

/** @typedef {{drawn: Wire.BallDrawn, seat: number, position: string, moves: string[]}} Draw `position` and `moves` are from before the move. */
/** @typedef {Wire.Ply & {move: string}} Ply */
/** @typedef {{delayMs: number, act: () => void}} Step */

const REACH_MS = 350;
const LOOK_MS = 900;
const SETTLE_MS = 700;
/** With more steps than this waiting, the showing hurries. */
const LONGEST_QUEUE = 12;

export class Showing {
  /** The place among `draws` of the one whose reasons are on show. @type {number | null} */
  explained = null;
  /** Each move is shown as it comes, since no cup is in sight. */
  isPrompt = false;
  /** @type {(() => void) | null} */
  onChange = null;

  #table;
  #note;
  /** When the table's clocks were read. */
  #heardAt = performance.now();
  /** It has gaps for the moves that were made before the page came. @type {(Ply | undefined)[]} */
  #plies = [];
  /** @type {Draw[]} */
  #draws = [];
  /** @type {Draw | null} */
  #drawing = null;
  /** @type {Wire.Record | null} */
  #record = null;
  /** @type {Wire.Summary | undefined} */
  #summary;
  /** @type {Wire.Lesson | null} */
  #lesson = null;
  #isOver = false;
  #isSettled = false;
  /** @type {{version: number, move: string} | null} */
  #answer = null;
  /** @type {Step[]} */
  #steps = [];

  /** @param {Wire.Table} table @param {number | null} seat The reader's own. @param {Wire.TableNote} [note] */
  constructor(table, seat = null, note) {
    this.#table = table;
    this.#note = note;
    this.seat = seat;
  }

  /** @param {Wire.Reply['replay']} replay @param {number | null} seat */
  static ofReplay(replay, seat) {
    const game = new Showing(finishedTable(replay.record, replay.summary), seat);
    game.conclude(replay);
    return game;
  }

  /** A game from a file. @param {Wire.Record} record @param {Wire.Ply[]} plies */
  static ofRecord(record, plies) {
    const game = new Showing(finishedTable(record));
    game.finish(record, null);
    game.fillPlies(record.moves, plies);
    return game;
  }

  get table() {
    return this.#table;
  }

  /** How a game in progress stands, beyond what its table says. */
  get note() {
    return this.#note;
  }

  get record() {
    return this.#record;
  }

  get ratingChanges() {
    return this.#summary?.ratings ?? [];
  }

  get lesson() {
    return this.#lesson;
  }

  get draws() {
    return this.#draws;
  }

  /** The draw whose move is not yet on the board. */
  get drawing() {
    return this.#drawing;
  }

  /** The server has told of its end, though that may not be on show yet. */
  get isOver() {
    return this.#isOver;
  }

  /** The drawn balls have gone back or been taken away. */
  get isSettled() {
    return this.#isSettled;
  }

  get isBehind() {
    return this.#steps.length > 0;
  }

  get isOnOneScreen() {
    return Boolean(this.#note?.one_screen || this.#summary?.one_screen);
  }

  /** The person whom the reader plays, at another screen. */
  get rival() {
    const other = this.seat === null || this.isOnOneScreen ? null : this.#table.players[1 - this.seat];
    return other?.kind === 'visitor' ? other : null;
  }

  get isMyTurn() {
    const { turn } = this.#table;
    const isMine = turn !== null && this.seat !== null && (turn.seat === this.seat || this.isOnOneScreen);
    return isMine && !this.isBehind && !this.#isOver && this.unconfirmedMove === null;
  }

  /** The reader's move, until the server has told of it. */
  get unconfirmedMove() {
    return this.#answer?.version === this.#table.version ? this.#answer.move : null;
  }

  get last() {
    return this.ply(this.#table.moves.length - 1);
  }

  get hasAllPlies() {
    return this.#table.moves.every((_, index) => this.#plies[index]);
  }

  /** @param {number} index */
  ply(index) {
    return this.#plies[index] ?? null;
  }

  /** A countdown of the table, as it stands at `now`. @param {number} heardMs @param {number} now */
  countDown(heardMs, now) {
    return Math.max(0, heardMs - Math.max(0, now - this.#heardAt));
  }

  /** @param {string | null} move Null once the server has refused it. */
  answer(move) {
    this.#answer = move === null ? null : { version: this.#table.version, move };
  }

  /** @param {Wire.Table} table @param {Wire.TableNote} [note] */
  replace(table, note) {
    const heardAt = performance.now();
    this.#then(0, () => {
      this.#plies = this.#plies.slice(0, sharedLength(this.#table.moves, table.moves));
      [this.#table, this.#note, this.#heardAt] = [table, note, heardAt];
    });
  }

  /** @param {NonNullable<Wire.Event['moved']>} moved */
  move({ version, seat, move, position, score, turn, left_ms, drawn, effects = [], notes }) {
    const heardAt = performance.now();
    if (drawn) {
      this.#then(REACH_MS, () => {
        this.#drawing = { drawn, seat, position: this.#table.position, moves: this.#table.moves };
        this.#draws.push(this.#drawing);
      });
    }
    const isAgent = this.#table.players[seat].kind === 'agent';
    this.#then(drawn ? LOOK_MS : isAgent ? SETTLE_MS : 0, () => {
      const old = this.#table;
      const offer = old.offer?.kind === 'draw' && old.offer.seat === seat ? old.offer : null;
      // Time that the opponent has been away is told only with the whole table.
      const players = old.players.map((player) => ({
        ...player,
        away_ms: player.away_ms && this.countDown(player.away_ms, heardAt),
      }));
      this.#plies[old.moves.length] = { seat, move, effects, before: old.position, score_before: old.score };
      this.#table = { ...old, version, position, score, turn, left_ms, offer, players, moves: [...old.moves, move] };
      [this.#drawing, this.#note, this.#heardAt] = [null, notes?.[0], heardAt];
    });
  }

  /** Fills in what the server has told of these moves. @param {string[]} moves @param {Wire.Ply[]} plies */
  fillPlies(moves, plies) {
    const known = plies.slice(0, sharedLength(moves, this.#table.moves));
    known.forEach((ply, index) => (this.#plies[index] = { ...ply, move: moves[index] }));
  }

  /** @param {Wire.Record} record @param {Wire.Lesson | null} lesson @param {Wire.Summary} [summary] */
  finish(record, lesson, summary) {
    this.#isOver = true;
    this.#then(0, () => {
      this.#plies = this.#plies.slice(0, sharedLength(this.#table.moves, record.moves));
      [this.#record, this.#summary] = [record, summary];
      [this.#table, this.#note] = [finishedTable(record, summary), undefined];
    });
    if (record.no_lesson !== 'pending') this.settle(lesson);
  }

  /** Takes the stored game for the truth. @param {Wire.Reply['replay']} replay */
  conclude({ record, summary, positions, scores, effects_by_move }) {
    this.finish(record, null, summary);
    const plies = record.movers.map((seat, index) => ({
      seat,
      before: positions[index],
      score_before: scores[index],
      effects: effects_by_move?.[index] ?? [],
    }));
    this.#then(0, () => this.fillPlies(record.moves, plies));
  }

  /** @param {Wire.Lesson | null} lesson */
  settle(lesson) {
    this.#then(!this.#isSettled && (this.#draws.length > 0 || this.isBehind) ? SETTLE_MS : 0, () => {
      this.#lesson ??= lesson;
      this.#isSettled = true;
    });
  }

  /** Takes back what an earlier page had seen of this game. @param {{draws: Draw[], lesson: Wire.Lesson | null}} seen */
  recall({ draws, lesson }) {
    const isKnown = (/** @type {Draw} */ draw) => this.#draws.some(({ moves }) => moves.length === draw.moves.length);
    this.#draws = [...draws.filter((draw) => !isKnown(draw)), ...this.#draws];
    if (lesson && lesson.number === this.#record?.lesson) this.#lesson ??= lesson;
  }

  /** The host has changed the machine, so what this game did to its cups no longer holds. */
  forgetLesson() {
    this.#then(0, () => (this.#lesson = null));
  }

  /** @param {number} delayMs @param {() => void} act */
  #then(delayMs, act) {
    if (this.#steps.push({ delayMs, act }) === 1) this.#run();
  }

  async #run() {
    for (let step = this.#steps.at(0); step; step = this.#steps.at(0)) {
      // Against the clock, the visitor's time is already running.
      const isTimed = this.seat !== null && this.#table.left_ms[this.seat] !== null;
      const delayMs = prefersStillness() || isTimed ? step.delayMs / 5 : step.delayMs;
      if (delayMs > 0 && !this.isPrompt && this.#steps.length <= LONGEST_QUEUE && !document.hidden)
        await pause(delayMs);
      step.act();
      this.#steps.shift();
      redraw();
    }
    this.onChange?.();
  }
}

/** How many moves two games begin with alike. @param {string[]} one @param {string[]} other */
function sharedLength(one, other) {
  const differing = one.findIndex((move, index) => move !== other[index]);
  return differing < 0 ? one.length : differing;
}

/**
 * A finished game's table is made from what is stored alone, so it is the same for whoever saw the end and whoever did not.
 * @param {Wire.Record} record @param {Wire.Summary} [summary] @returns {Wire.Table}
 */
function finishedTable(record, summary) {
  const { id, moves, position, score, rated, assisted, no_lesson, match_id, visitors } = record;
  const players = record.players.map((name, seat) => ({
    kind: visitors[seat] !== null ? 'visitor' : name === 'machine' ? 'machine' : 'agent',
    name,
    visitor: visitors[seat],
    rating: summary?.ratings[seat]?.after ?? null,
    away_ms: null,
  }));
  const { clock = null, left_ms = [null, null] } = summary ?? {};
  const stored = { id, moves, position, score, rated, assisted, no_lesson, match_id, players, clock, left_ms };
  return { ...stored, version: -1, turn: null, offer: null, exhibition: false };
}
