// Follows a run of games, by default the room's featured ones, and lingers on each result before moving on.

/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { redraw } from '../lib/screen.js';

/**
 * @typedef {object} Options
 * @property {() => Showing | undefined} [choose] The game that is on now.
 * @property {() => boolean} [isHeld] The game on show must stay.
 * @property {() => void} [onSwitch]
 */

const LINGER_MS = 3500;

export class Television {
  /** @type {Showing | null} */
  #game = null;
  /** The last to be on. A fast game is over before its turn comes. @type {Showing | null} */
  #latest = null;
  /** @type {number | null} */
  #endedAt = null;
  #timer = 0;
  #options;

  /** @param {Visit} visit @param {Options} options */
  constructor(visit, options = {}) {
    this.#options = { choose: () => visit.games.get(visit.featured ?? -1), ...options };
  }

  get game() {
    return this.#game;
  }

  /** Call after each event. */
  tune() {
    const { choose, isHeld, onSwitch } = this.#options;
    this.#latest = choose() ?? this.#latest;
    if (this.#game?.isOver) this.#endedAt ??= performance.now();
    clearTimeout(this.#timer);
    if (this.#latest === this.#game || isHeld?.()) return;
    const waitMs = (this.#endedAt ?? -Infinity) + LINGER_MS - performance.now();
    if (waitMs > 0) return void (this.#timer = setTimeout(() => this.tune(), waitMs));
    [this.#game, this.#endedAt] = [this.#latest, null];
    onSwitch?.();
    redraw();
  }
}
