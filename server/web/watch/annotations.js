// What has been said of one game's moves: by the server, which judges both sides alike, and by each mover.

/** An estimated lead of this many points fills three quarters of the bar. */
const CLEAR_LEAD = 8;

export class Annotations {
  /** The server's, by the number of moves before. Both lists have gaps. @type {Wire.Annotation[]} */
  #judged = [];
  /** @type {Wire.Annotation[]} */
  #own = [];

  /** @param {Wire.Annotation[]} views */
  add(views) {
    for (const view of views) (view.seat === null ? this.#judged : this.#own)[view.ply] = view;
  }

  /** Forgets moves that were taken back. @param {number} count How many are left. */
  keepFirst(count) {
    [this.#judged, this.#own] = [this.#judged.slice(0, count), this.#own.slice(0, count)];
  }

  /** The server's view of one move. @param {number} ply */
  on(ply) {
    return this.#judged.at(ply) ?? null;
  }

  /** The views of a seat, or with null of the server, of the first moves. @param {number | null} seat */
  of(seat, count = Infinity) {
    return (seat === null ? this.#judged : this.#own).slice(0, count).filter((view) => view.seat === seat);
  }

  /** The best word on who is ahead after `at` moves: the server's if it gives any. @param {number} at */
  verdict(at) {
    const views = this.#judged.length > 0 ? this.#judged : this.#own;
    return views.slice(0, at).findLast((view) => typeof view?.value === 'number') ?? null;
  }

  /** The line of play that is expected once `at` moves are made. @param {number} at */
  plan(at) {
    return [this.#own[at - 1], this.#judged[at - 1]].find((view) => view?.line.length) ?? null;
  }
}

/** The first seat's part of the bar, from 0 to 1. @param {boolean} hasPoints @param {number} value */
export function shareOf(hasPoints, value) {
  const lead = hasPoints ? value / (Math.abs(value) + CLEAR_LEAD) : Math.max(-1, Math.min(1, value));
  return 0.5 + lead / 2;
}
