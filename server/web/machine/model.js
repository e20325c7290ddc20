// A room's machine as the page knows it: now, or as it was after an earlier lesson.

/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
import { range } from '../boards/parts.js';
import { counting } from '../lib/spec.js';
import { throttled, unlessRefused } from '../lib/timing.js';

/** @typedef {{summary: Wire.MachineSummary, cups: Map<string, Wire.Cup>}} State */

export const MOST_CUPS = 48;

export class Machine {
  /** In the order they were last touched. @type {Map<string, Wire.Cup>} */
  cups = new Map();
  /** What the latest lessons did, by position. @type {Map<string, {lesson: number, added: number}>} */
  news = new Map();
  /** @type {Wire.Milestone[]} */
  milestones = [];
  /** @type {Wire.Trainer[]} */
  trainers = [];

  /** Cups that no lesson has touched. @type {Map<string, Wire.Cup>} */
  #fresh = new Map();
  #timer = 0;
  #ask;

  /** @param {Ask} ask @param {Spec} spec @param {Wire.Reply['snapshot']} snapshot */
  constructor(ask, spec, { machine, cup_kind }) {
    this.#ask = ask;
    this.spec = spec;
    this.summary = machine;
    this.usesPatterns = cup_kind === 'patterns';
  }

  /** Every position of a small counting game, in the order that a game meets them. */
  get shelfPositions() {
    const size = counting(this.spec)?.size ?? Infinity;
    if (size >= MOST_CUPS) return null;
    const isSquare = (/** @type {number} */ total) => total >= 4 && Number.isInteger(Math.sqrt(total));
    const totals = () => range(size + 1).filter((total) => !isSquare(total));
    return (this.spec.name === 'inverted' ? totals() : range(size).map((taken) => size - taken)).map(String);
  }

  /** The newest strength that was measured. */
  get strength() {
    const [own, charted] = [this.summary.strength, this.milestones.findLast((point) => point.strength)?.strength];
    return charted && charted.lesson > (own?.lesson ?? -1) ? charted : own;
  }

  /** Starts again from the server's word, after a gap or a change by the host. @param {Wire.MachineSummary} summary */
  reload(summary) {
    if (summary.games < this.summary.games) this.milestones = [];
    this.summary = summary;
    this.news.clear();
    this.#readCups();
    this.#readHistory();
  }

  /** @param {Wire.Lesson} lesson */
  learn({ machine, changes, number }) {
    this.summary = machine;
    for (const { cup, added } of changes) {
      this.cups.delete(cup.position);
      this.cups.set(cup.position, cup);
      this.news.set(cup.position, { lesson: number, added });
    }
    for (const position of [...this.cups.keys()].slice(0, -2 * MOST_CUPS)) {
      this.cups.delete(position);
      this.news.delete(position);
    }
    this.#readHistory();
  }

  /** @param {number} lesson @returns {Promise<State>} */
  async after(lesson) {
    const { machine, cups } = (await this.#ask({ get_past_machine: { lesson, limit: MOST_CUPS } })).machine;
    const past = byPosition(cups);
    await this.#addFresh(past, lesson);
    return { summary: machine, cups: past };
  }

  #readCups = throttled(0, async () => {
    const { machine, cups } = (await this.#ask({ get_machine: { limit: MOST_CUPS } })).machine;
    [this.summary, this.cups] = [machine, byPosition([...this.#fresh.values(), ...cups.reverse()])];
    await this.#addFresh(this.cups, null);
  });

  #readHistory = throttled(1000, async () => {
    ({ milestones: this.milestones, trainers: this.trainers } = (await this.#ask({ get_history: {} })).history);
    // A large game's strength is measured in the background, and no event tells of it.
    clearTimeout(this.#timer);
    if (!this.milestones.at(-1)?.strength) this.#timer = setTimeout(this.#readHistory, 3000);
  });

  /** The server makes a cup when it is first needed. The shelf shows them all from the start. @param {Map<string, Wire.Cup>} cups @param {number | null} lesson */
  async #addFresh(cups, lesson) {
    const add = async (/** @type {string} */ position) => {
      const cup = this.#fresh.get(position) ?? (await this.#readFresh(position, lesson));
      if (!cup || cups.has(position)) return;
      this.#fresh.set(position, cup);
      cups.set(position, cup);
    };
    await Promise.all((this.shelfPositions ?? []).filter((position) => !cups.has(position)).map(add));
  }

  /** @param {string} position @param {number | null} lesson */
  async #readFresh(position, lesson) {
    const reply = await this.#ask({ get_choices: { position, lesson } }).catch(unlessRefused);
    const balls = reply?.choices.choices.map(({ move, balls }) => ({ move, count: balls })) ?? [];
    return balls.length > 0 ? { position, balls: balls.sort((a, b) => Number(a.move) - Number(b.move)) } : null;
  }
}

/** @param {Wire.Cup[]} cups */
const byPosition = (cups) => new Map(cups.map((cup) => [cup.position, cup]));
