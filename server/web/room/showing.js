// One game as it is shown. The machine answers at once, so events wait their turn and a draw takes a moment.

import { prefersStillness, redraw } from '../lib/screen.js';
import { pause } from '../lib/timing.js';

/** @typedef {{drawn: Wire.BallDrawn, seat: number, position: string, moves: string[]}} Draw `position` and `moves` are from before the move. */
/** @typedef {{delayMs: number, act: () => void}} Step */

const REACH_MS = 350;
const LOOK_MS = 900;
const SETTLE_MS = 500;
/** With more steps than this waiting, the showing hurries. */
const LONGEST_QUEUE = 12;

export class Showing {
  /** @type {Draw[]} */
  draws = [];
  /** The draw whose move is not yet on the board. @type {Draw | null} */
  drawing = null;
  /** @type {import('../lib/spec.js').Played | null} */
  last = null;
  /** @type {Wire.Record | null} */
  record = null;
  /** @type {Wire.Lesson | null} */
  lesson = null;
  /** The place among `draws` of the one whose reasons are on show. @type {number | null} */
  explained = null;
  /** The drawn balls have gone back or been taken away. */
  isSettled = false;
  /** The server has told of its end, though that may not be on show yet. */
  isOver = false;
  /** The version that this visitor's move has answered. */
  answered = -1;
  /** When the table's clocks were read. */
  heardAt = performance.now();
  /** @type {(() => void) | null} */
  onChange = null;

  /** @type {Step[]} */
  #steps = [];

  /** @param {Wire.Table} table @param {number | null} seat */
  constructor(table, seat = null) {
    this.table = table;
    this.seat = seat;
  }

  get isBehind() {
    return this.#steps.length > 0;
  }

  get isMyTurn() {
    const { turn, version } = this.table;
    return turn?.seat === this.seat && !this.isBehind && !this.isOver && this.answered !== version;
  }

  /** @param {Wire.Table} table */
  replace(table) {
    const heardAt = performance.now();
    this.#then(0, () => {
      if (table.version !== this.table.version) this.last = null;
      Object.assign(this, { table, heardAt });
    });
  }

  /** @param {NonNullable<Wire.Event['moved']>} moved */
  move({ version, seat, move, position, score, turn, left_ms, drawn, effects }) {
    const heardAt = performance.now();
    if (drawn) {
      this.#then(REACH_MS, () => {
        this.drawing = { drawn, seat, position: this.table.position, moves: this.table.moves };
        this.draws.push(this.drawing);
      });
    }
    const isAgent = this.table.players[seat].kind === 'agent';
    this.#then(drawn ? LOOK_MS : isAgent ? SETTLE_MS : 0, () => {
      const { offer, moves, position: before } = this.table;
      const standing = offer?.kind === 'draw' && offer.seat === seat ? offer : null;
      this.table = { ...this.table, version, position, score, turn, left_ms, offer: standing, moves: [...moves, move] };
      Object.assign(this, { drawing: null, last: { seat, move, effects, before }, heardAt });
    });
  }

  /** @param {Wire.Record} record @param {Wire.Lesson | null} lesson */
  finish(record, lesson) {
    this.isOver = true;
    this.#then(0, () => {
      this.record = record;
      this.table = { ...this.table, position: record.position, score: record.score, turn: null, offer: null };
    });
    if (record.no_lesson !== 'pending') this.settle(lesson);
  }

  /** @param {Wire.Lesson | null} lesson */
  settle(lesson) {
    this.#then(this.draws.length > 0 || this.isBehind ? SETTLE_MS : 0, () => {
      this.lesson ??= lesson;
      this.isSettled = true;
    });
  }

  /** The host has changed the machine, so what this game did to its cups no longer holds. */
  forgetLesson() {
    this.#then(0, () => (this.lesson = null));
  }

  /** @param {number} delayMs @param {() => void} act */
  #then(delayMs, act) {
    if (this.#steps.push({ delayMs, act }) === 1) this.#run();
  }

  async #run() {
    for (let step = this.#steps.at(0); step; step = this.#steps.at(0)) {
      // Against the clock, the visitor's time is already running.
      const isTimed = this.seat !== null && this.table.left_ms[this.seat] !== null;
      const delayMs = prefersStillness() || isTimed ? step.delayMs / 5 : step.delayMs;
      if (delayMs > 0 && this.#steps.length <= LONGEST_QUEUE && !document.hidden) await pause(delayMs);
      step.act();
      this.#steps.shift();
      redraw();
    }
    this.onChange?.();
  }
}
