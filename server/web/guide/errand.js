// A second connection, for business in other rooms while the page stays in the class's.

/** @import { Ask } from '../lib/session.js' */
import { Session } from '../lib/session.js';
import { hostKeys } from '../lib/storage.js';
import { unlessRefused } from '../lib/timing.js';

export class Errand {
  /** @type {Session | null} */
  #session = null;
  /** @type {Wire.Request | null} */
  #entry = null;

  /** @type {Ask} */
  ask = (request) => {
    if (!this.#session || this.#session.ended) this.#session = this.#connect();
    const session = this.#session;
    // A session that is ended by its room's deletion never answers what was still asked.
    return new Promise((resolve, reject) => {
      this.#onEnd = reject;
      session.ask(request).then(resolve, reject);
    });
  };

  /** @type {(why: unknown) => void} */
  #onEnd = () => {};

  /** Leaves the last room for this one, as its host if the browser has the key. @param {string} room */
  async enter(room) {
    const entry = { enter: { room, host_key: hostKeys.get(room) } };
    const { snapshot } = await this.ask(entry);
    this.#entry = entry;
    return snapshot;
  }

  /** Deletes a room that this browser made, unless it is gone. @param {string} room */
  async discard(room) {
    if (await this.enter(room).catch(unlessRefused)) await this.ask({ host: { delete: {} } }).catch(unlessRefused);
    hostKeys.set(room, null);
    this.#entry = null;
  }

  #connect() {
    return new Session({
      arrive: async (ask) => void (this.#entry && (await ask(this.#entry).catch(unlessRefused))),
      hear() {},
      end: (why) => this.#onEnd(why),
    });
  }
}
