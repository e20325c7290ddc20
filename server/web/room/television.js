// Follows the room's featured table, and lingers on each result before moving on.

/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { redraw } from '../lib/screen.js';

const LINGER_MS = 3500;

export class Television {
  /** @type {Showing | null} */
  game = null;
  #timer = 0;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** Call after each event. */
  tune() {
    const next = this.#visit.games.get(this.#visit.featured ?? -1);
    if (!next || next === this.game || this.#timer) return;
    if (!this.game?.isOver) return void (this.game = next);
    this.#timer = setTimeout(() => {
      [this.#timer, this.game] = [0, this.#visit.games.get(this.#visit.featured ?? -1) ?? this.game];
      redraw();
    }, LINGER_MS);
  }
}
