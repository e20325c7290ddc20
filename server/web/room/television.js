// Follows the room's featured table, and lingers on each result before moving on.

/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { redraw } from '../lib/screen.js';

const LINGER_MS = 3500;

export class Television {
  /** @type {Showing | null} */
  game = null;
  /** The last to be featured. A fast game is over before its turn comes. @type {Showing | null} */
  #latest = null;
  #timer = 0;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** Call after each event. */
  tune() {
    const next = this.#visit.games.get(this.#visit.featured ?? -1);
    this.#latest = next ?? this.#latest;
    if (!next || next === this.game || this.#timer) return;
    if (!this.game?.isOver) return void (this.game = next);
    this.#timer = setTimeout(() => {
      [this.#timer, this.game] = [0, this.#latest];
      redraw();
    }, LINGER_MS);
  }
}
