// A second connection, for business in other rooms while the page stays in the class's.

/** @import { Ask } from '../lib/session.js' */
import { Session } from '../lib/session.js';
import { hostKeys } from '../lib/storage.js';
import { unlessRefused } from '../lib/timing.js';

export class Errand {
  /** @type {{session: Session, ending: Promise<never>} | null} */
  #line = null;
  /** @type {Wire.Request | null} */
  #entry = null;

  /** A session ends when its room is deleted, and never answers what was still asked. @type {Ask} */
  ask = (request) => {
    if (!this.#line || this.#line.session.ended) this.#line = this.#connect();
    return Promise.race([this.#line.session.ask(request), this.#line.ending]);
  };

  /** Leaves the last room for this one, as its host if the browser has the key. @param {string} room */
  async enter(room) {
    const entry = { enter: { room, host_key: hostKeys.get(room) } };
    const { snapshot } = await this.ask(entry);
    this.#entry = entry;
    return snapshot;
  }

  /** Deletes a room that this browser made, unless it is gone. @param {string} room */
  async discard(room) {
    const snapshot = await this.enter(room).catch(unlessRefused);
    this.#entry = null;
    hostKeys.set(room, null);
    if (!snapshot?.host) return;
    await this.ask({ host: { delete: {} } }).catch(unlessRefused);
    // The news of the deletion is still to come, and will end this session.
    this.#line = null;
  }

  #connect() {
    /** @type {(why: unknown) => void} */
    let end = () => {};
    /** @type {Promise<never>} */
    const ending = new Promise((_, reject) => (end = reject));
    const arrive = async (/** @type {Ask} */ ask) =>
      void (this.#entry && (await ask(this.#entry).catch(unlessRefused)));
    return { session: new Session({ arrive, hear() {}, end }), ending };
  }
}
