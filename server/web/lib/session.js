// A connection that mends itself. Requests wait while it is down, and those left unanswered are sent again.

import { redraw } from './screen.js';
import { inBrowser } from './storage.js';

/** @typedef {(request: Wire.Request) => Promise<Wire.Reply>} Ask */
/** @typedef {{request: Wire.Request, resolve: (reply: Wire.Reply) => void, reject: (why: Refusal) => void}} Waiting */
/**
 * @typedef {object} Listener
 * @property {(ask: Ask) => Promise<void>} arrive Runs first on each new connection. A refusal ends the session.
 * @property {(event: Wire.Event) => void} hear
 * @property {(why: Refusal) => void} [end]
 * @property {() => boolean} [isInAHurry] A lost connection must be noticed soon.
 */

/** After how much silence the server is pinged: with a request unanswered, in a hurry, and otherwise. */
const SILENCE_MS = { asking: 2000, hurried: 10_000, quiet: 60_000 };
/** How long it then has to answer. */
const PATIENCE_MS = 8000;
const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;
const PASSING = ['restarting', 'storage_failed', 'offline'];
const FINAL = ['removed', 'room_deleted', 'forgotten'];
/** These would be carried out twice. */
const NEVER_REPEATED = ['say', 'say_at_table', 'host'];

/** @typedef {{code: string, message?: string, reason?: string, values?: Record<string, string>}} Cause */

export class Refusal extends Error {
  /** @param {Cause} cause */
  constructor({ code, message = code, reason, values }) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.values = values;
  }
}

/** Makes a retry harmless. `crypto.randomUUID` is missing over plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

export class Session {
  /** @type {'connecting' | 'online' | 'offline'} */
  state = 'connecting';
  /** @type {Wire.Welcome | null} */
  me = null;
  /** Whether it is offline because the server has no database. */
  lacksDatabase = false;
  /** Why the session is over for good. @type {Refusal | null} */
  ended = null;
  /** When the connection was lost, by `performance.now()`. @type {number | null} */
  offlineSince = null;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Waiting & {isArrival: boolean}>} */
  #unanswered = new Map();
  #lastId = 0;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #isPinging = false;
  #isLookingForServer = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
    for (const name of ['visibilitychange', 'online', 'pageshow']) addEventListener(name, () => this.#wake());
    addEventListener('pagehide', () => this.#drop());
  }

  /** Whether requests are not getting through just now. */
  get isStruggling() {
    return this.state !== 'online' || this.#isPinging;
  }

  /** @type {Ask} */
  ask = (request) => this.#queue(request, false);

  /** @param {Wire.Request} request @param {boolean} isArrival @returns {Promise<Wire.Reply>} */
  #queue(request, isArrival) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#unanswered.set(id, { request, resolve, reject, isArrival });
      if (isArrival || this.state === 'online') this.#send(id, request);
      if (!this.isStruggling && this.#unanswered.size === 1) this.#listen();
    });
  }

  /** @param {number} id @param {Wire.Request} request */
  #send(id, request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ id, request }));
  }

  #connect() {
    const socket = new WebSocket(location.origin.replace(/^http/, 'ws'), 'cupmachine.v1.json');
    socket.onopen = () => this.#arrive(socket);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#after(PATIENCE_MS, () => this.#drop());
  }

  /** Firefox delays each WebSocket that follows a failed one, by up to a minute, so HTTP finds the server first. */
  async #reconnect() {
    if (this.ended || this.#socket || this.#isLookingForServer) return;
    this.#isLookingForServer = true;
    const limit = new AbortController();
    setTimeout(() => limit.abort(), PATIENCE_MS);
    const response = await fetch('/', { method: 'HEAD', cache: 'no-store', signal: limit.signal }).catch(() => null);
    this.#isLookingForServer = false;
    if (response?.ok) this.#connect();
    else this.#drop();
  }

  /** @param {WebSocket} socket */
  async #arrive(socket) {
    /** @type {Ask} */
    const ask = (request) => this.#queue(request, true);
    try {
      const stored = inBrowser.get('token');
      const token = stored && /^[0-9a-f]{32}$/.test(stored) ? stored : this.me?.token;
      // Another tab has followed an identity link.
      if (this.me && token !== this.me.token) return location.reload();
      this.me = (await ask({ hello: { token } })).welcome;
      inBrowser.set('token', this.me.token);
      await this.#listener.arrive(ask);
    } catch (why) {
      if (!(why instanceof Refusal)) throw why;
      if (socket === this.#socket) this.#drop(PASSING.includes(why.code) ? null : why);
    }
    if (socket !== this.#socket) return;
    [this.state, this.offlineSince, this.#retryMs, this.lacksDatabase] = ['online', null, FIRST_RETRY_MS, false];
    this.#unanswered.forEach(({ request }, id) => this.#send(id, request));
    this.#listen();
    redraw();
  }

  /** @param {Wire.ServerMessage} message */
  #receive({ reply, error, event }) {
    this.#isPinging = false;
    if (event) this.#listener.hear(event);
    if (reply) this.#take(reply.id)?.resolve(reply.body);
    if (error?.code === 'storage_failed' && (!error.id || this.state !== 'online')) this.lacksDatabase = true;
    if (error?.code === 'restarting' || (error?.code === 'storage_failed' && !error.id)) this.#drop();
    else if (error && FINAL.includes(error.code)) this.#drop(new Refusal(error));
    else if (error?.id) this.#take(error.id)?.reject(new Refusal(error));
    if (this.#socket) this.#listen();
    redraw();
  }

  /** @param {number} id */
  #take(id) {
    const waiting = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    return waiting;
  }

  #listen() {
    const mood = this.#unanswered.size > 0 ? 'asking' : this.#listener.isInAHurry?.() ? 'hurried' : 'quiet';
    this.#after(SILENCE_MS[mood], () => this.#ping());
  }

  #ping() {
    this.#isPinging = true;
    this.#send(0, { ping: {} });
    this.#after(PATIENCE_MS, () => this.#drop());
    redraw();
  }

  /** A phone that slept may hold a dead socket, or be in the middle of a pause. */
  #wake() {
    if (document.hidden || this.ended) return;
    if (this.#socket) this.#ping();
    else this.#reconnect();
  }

  /** @param {Refusal | null} forGood */
  #drop(forGood = null) {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    const wasSent = this.state === 'online';
    [this.#socket, this.state] = [null, 'offline'];
    this.offlineSince ??= performance.now();
    this.ended ??= forGood;
    if (forGood) this.#listener.end?.(forGood);
    for (const [id, { request, isArrival }] of this.#unanswered) {
      const isUnsure = wasSent && NEVER_REPEATED.some((name) => name in request);
      if (isArrival || isUnsure) this.#take(id)?.reject(new Refusal({ code: 'offline' }));
    }
    // Spread out, so that a class does not return in the same instant.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#reconnect());
    this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
    redraw();
  }

  /** @param {number} delayMs @param {() => unknown} then */
  #after(delayMs, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delayMs);
  }
}
