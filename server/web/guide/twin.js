// The class's machine has a twin: a thinker, in a copy of the room, that is taught the same games.

/** @import { Ask } from '../lib/session.js' */
/** @import { Visit } from '../room/visit.js' */
import { attempt } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { newKey } from '../lib/session.js';
import { hostKeys, inBrowser } from '../lib/storage.js';
import { pause, unlessRefused } from '../lib/timing.js';
import { Explainer } from '../machine/why.js';
import { Errand } from './errand.js';
import { say } from './words.js';

const CHECK_MS = 500;
/** Far more than a class plays in a lesson. */
const MOST_GAMES_READ = 1000;

const errand = new Errand();
/** @type {Twin | null} */
let latest = null;

/** A new one is made if the class has played since, but not while the two are playing each other. @param {Visit} visit */
export function twinOf(visit) {
  const isStale = latest?.isSettled && latest.lessons !== visit.machine.summary.games;
  if (!latest || (isStale && visit.room.settings.pace === 'paused')) latest = new Twin(visit);
  return latest;
}

export class Twin {
  room = '';
  /** @type {Wire.MachineSummary | null} */
  summary = null;
  /** How many lessons it has still to think over. */
  unpractised = 0;
  /** It has been made, or that was refused. */
  isSettled = false;
  /** @type {Ask} */
  ask = errand.ask;
  /** How many of the class's games reached each position. @type {Map<string, number>} */
  #met = new Map();
  #gamesRead = 0;

  /** @param {Visit} visit */
  constructor(visit) {
    this.lessons = visit.machine.summary.games;
    this.explainer = new Explainer(this.ask, visit.spec);
    attempt(this.#teach(visit)).then(() => (this.isSettled = true));
  }

  get isReady() {
    return this.isSettled && this.summary !== null && this.unpractised === 0;
  }

  /** In how many of the class's games a position or its mirror image came up. @param {string} position */
  meetings(position) {
    return { n: this.#met.get(unmirrored(position)) ?? 0, of: this.#gamesRead };
  }

  /** @param {Visit} visit */
  async #teach(visit) {
    this.room = await this.#copy(visit);
    await this.#readGames(visit.session.ask);
    do {
      const { machine, unpractised = 0 } = (await this.ask({ get_machine: { limit: 1 } })).machine;
      [this.summary, this.unpractised] = [machine, unpractised];
      redraw();
      if (unpractised > 0) await pause(CHECK_MS);
    } while (this.unpractised > 0);
  }

  /** Enters the copy that this browser made before, if it is up to date, or else a new one. @param {Visit} visit */
  async #copy({ session, roomName }) {
    const earlier = inBrowser.get(`twin:${roomName}`);
    const found = earlier && (await errand.enter(earlier).catch(unlessRefused));
    if (earlier && found && found.machine.games === this.lessons) return earlier;
    if (earlier) await errand.discard(earlier);
    const copy = { key: newKey(), name: say('twin.thinker'), rule: 'thinker' };
    const { room, host_key } = (await session.ask({ host: { copy } })).room_created;
    hostKeys.set(room.name, host_key);
    inBrowser.set(`twin:${roomName}`, room.name);
    await errand.enter(room.name);
    // A locked room lends its machine to nobody.
    await this.ask({ configure: { setting: 'locked', value: 'off' } });
    return room.name;
  }

  /** @param {Ask} ask */
  async #readGames(ask) {
    /** @type {number | null} */
    let before = null;
    do {
      /** @type {Wire.Reply['games']} */
      const { games, next } = (await ask({ list_games: { before } })).games;
      for (const { id } of games.filter(({ lesson }) => lesson !== null)) {
        const { positions } = (await ask({ get_replay: { id } })).replay;
        for (const position of positions.map(unmirrored)) this.#met.set(position, (this.#met.get(position) ?? 0) + 1);
        this.#gamesRead++;
      }
      before = next;
    } while (before !== null && this.#gamesRead < MOST_GAMES_READ);
  }
}

/** The same text for a board and its mirror image, which share a cup. @param {string} position */
function unmirrored(position) {
  const mirrored = position.replace(/[^/ ]{2,}/g, (row) => [...row].reverse().join(''));
  return position < mirrored ? position : mirrored;
}
