// Keeps a seek open for as long as the address has `pair`. On the server it lasts only as long as its connection.

/** @import { Visit } from './visit.js' */
import { address } from '../lib/address.js';
import { unlessRefused } from '../lib/timing.js';
import { termsOf } from './terms.js';

/** The part of the address that says what is sought. */
export const SOUGHT = ['pair', 'rated', 'seat'];

export const soughtTerms = () =>
  termsOf({ clock: address.get('pair'), rated: address.has('rated'), seat: address.get('seat') });

export const stopSeeking = () => address.amend(Object.fromEntries(SOUGHT.map((name) => [name, null])));

export class Seeking {
  /** The seek's id, or nothing if it led straight to a game or a refusal. @type {Promise<string | undefined> | null} */
  #seek = null;
  #visit;
  #onReply;

  /** @param {Visit} visit @param {(reply: Wire.Reply) => void} onReply Gets a reply that names a game. */
  constructor(visit, onReply) {
    this.#visit = visit;
    this.#onReply = onReply;
  }

  async sync() {
    const seek = this.#seek;
    if (address.has('pair')) return void (this.#seek ??= this.#ask());
    this.#seek = null;
    const id = await seek;
    if (id) await this.#visit.session.ask({ decline: { seek: id } }).catch(unlessRefused);
  }

  /** Call on each new connection. */
  renew() {
    if (address.has('pair')) this.#seek = null;
  }

  /** @param {Wire.Event} event */
  async hear({ seek_closed }) {
    const seek = this.#seek;
    if (seek_closed && seek_closed.seek === (await seek) && seek === this.#seek) stopSeeking();
  }

  async #ask() {
    const [{ session, presence, me }, key, terms] = [this.#visit, address.key(), soughtTerms()];
    // Whoever names no terms takes any clock, but is never put in a rated game unasked.
    const takesAny = !terms.clock && !terms.rated && terms.seat === null;
    const other = takesAny && presence.seeks.find(({ from, terms }) => from.id !== me && !terms.rated);
    const accepted = other && (await session.ask({ accept: { key, seek: other.id } }).catch(unlessRefused));
    const reply = accepted || (await this.#visit.try({ sit: { key, opponent: 'human', terms } }));
    if (!reply) stopSeeking();
    else if (!reply.waiting) this.#onReply(reply);
    return reply?.waiting?.id;
  }
}
