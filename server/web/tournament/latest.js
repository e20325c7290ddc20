// A room's latest tournament, kept up to date, and the visitor's place in it.

/** @import { Visit } from '../room/visit.js' */
import { inBrowser } from '../lib/storage.js';
import { unlessRefused } from '../lib/timing.js';

const STAGES = ['open', 'running', 'finished', 'cancelled'];

export class LatestTournament {
  /** Undefined until the server has said. @type {Wire.Tournament | null | undefined} */
  #known;
  #visit;

  /** @param {Visit} visit It must follow the topic `tournament`. */
  constructor(visit) {
    this.#visit = visit;
  }

  get known() {
    return this.#known;
  }

  /** The tournament, until it is over. */
  get current() {
    return this.#known && STAGES.indexOf(this.#known.state) < STAGES.indexOf('finished') ? this.#known : null;
  }

  get isEntrant() {
    return this.current?.entrants.some(({ visitor }) => visitor === this.#visit.me) ?? false;
  }

  /** Whether the visitor's games come to this browser. Otherwise they may be meant for a bot of theirs. */
  get playsHere() {
    return this.isEntrant && inBrowser.get(this.#name) === String(this.current?.id);
  }

  /** Call on each new connection. */
  async read() {
    const reply = await this.#visit.session.ask({ get_tournament: {} }).catch(unlessRefused);
    this.#known ??= null;
    this.take(reply?.tournament);
  }

  /** The same for a page that plays, whose games must come to the new connection. */
  async resume() {
    await this.read();
    if (this.playsHere) await this.join();
  }

  /** A reply comes from the disk and may cross an event, so the later news is kept. @param {Wire.Tournament | undefined} news */
  take(news) {
    const age = (/** @type {Wire.Tournament} */ one) => [one.id, STAGES.indexOf(one.state), one.games_finished];
    const [ours, theirs] = [this.#known, news].map((one) => (one ? age(one) : [0, 0, 0]));
    const difference = theirs.map((part, index) => part - ours[index]).find(Boolean) ?? 0;
    if (news && difference >= 0) this.#known = news;
  }

  /** @param {Wire.Request} request */
  async send(request) {
    const reply = await this.#visit.try(request);
    this.take(reply?.tournament);
    return reply !== null;
  }

  /** Enters the visitor if need be, and has their games come to this connection. */
  async join() {
    const id = this.current?.id;
    if (await this.send({ join_tournament: { id } })) inBrowser.set(this.#name, String(id));
  }

  get #name() {
    return `entrant:${this.#visit.roomName}`;
  }
}
