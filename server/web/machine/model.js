// A room's machine as the page knows it: now, or as it was after an earlier lesson.

/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
import { range } from '../boards/parts.js';
import { stateAfter } from '../lib/describe.js';
import { counting, isSolitary } from '../lib/spec.js';
import { redraw } from '../lib/screen.js';
import { throttled, unlessRefused } from '../lib/timing.js';
import { Explainer } from './why.js';

/** @typedef {{summary: Wire.MachineSummary, cups: Map<string, Wire.Cup>}} State */

const SOWING = ['kalah', 'bohnenspiel'];
export const MOST_CUPS = 48;
export const CUPS_ON_A_PAGE = 8;

export class Machine {
  /** In the order they were last touched. @type {Map<string, Wire.Cup>} */
  cups = new Map();
  /** What the latest lessons did, by position. @type {Map<string, {lesson: number, added: number}>} */
  news = new Map();
  /** @type {Wire.Milestone[]} */
  milestones = [];
  /** @type {Wire.Trainer[]} */
  trainers = [];
  /** Oldest first. @type {Wire.Level[]} */
  levels = [];
  ownLessons = 0;
  unpractised = 0;
  /** The position of the cup for the game's first move, where the cups are boards. @type {string | null} */
  opening = null;
  /** The page of cups on show in place of the latest. @type {{offset: number, cups: Wire.Cup[]} | null} */
  page = null;

  /** Cups that no lesson has touched. @type {Map<string, Wire.Cup>} */
  #fresh = new Map();
  /** @type {Wire.Reply['insight'] | null} */
  #taught = null;
  #timer = 0;
  #ask;

  /** @param {Ask} ask @param {Spec} spec @param {Wire.Reply['snapshot']} snapshot */
  constructor(ask, spec, { machine, cup_kind }) {
    this.#ask = ask;
    this.spec = spec;
    this.summary = machine;
    this.usesPatterns = cup_kind === 'patterns';
    this.explainer = new Explainer(ask, spec);
  }

  /** Every position of a small counting game, in the order that a game meets them. */
  get shelfPositions() {
    const size = counting(this.spec)?.size ?? Infinity;
    if (size >= MOST_CUPS || this.usesPatterns) return null;
    const isSquare = (/** @type {number} */ total) => total >= 4 && Number.isInteger(Math.sqrt(total));
    const totals = () => range(size + 1).filter((total) => !isSquare(total));
    return (this.spec.name === 'inverted' ? totals() : range(size).map((taken) => size - taken)).map(String);
  }

  /** The newest strength that was measured. */
  get strength() {
    const [own, charted] = [this.summary.strength, this.milestones.findLast((point) => point.strength)?.strength];
    return charted && charted.lesson > (own?.lesson ?? -1) ? charted : own;
  }

  get level() {
    return this.levels.at(-1);
  }

  /** Whether its rating says more than its strength, which in a large game is high from the start. */
  get isRated() {
    return this.summary.seats.length === 0 && !this.strength?.exact && !isSolitary(this.spec);
  }

  /** What the visitor's last game taught, if this is its lesson. @param {Wire.Lesson | null | undefined} lesson */
  insightOf(lesson) {
    return lesson && lesson.number === this.#taught?.lesson ? this.#taught.insight : null;
  }

  /** The server can tell only just after the lesson. @param {number} lesson @param {Wire.Insight | null} [remembered] */
  async readInsight(lesson, remembered) {
    if (!this.usesPatterns) return;
    if (remembered) this.#taught = { lesson, insight: remembered };
    else this.#taught = (await this.#ask({ get_insight: { lesson } }).catch(unlessRefused))?.insight ?? null;
    redraw();
  }

  /** @param {number | null} offset Null for the latest cups. */
  async turnTo(offset) {
    const asking = offset === null ? null : this.#ask({ get_machine: { offset, limit: CUPS_ON_A_PAGE } });
    const reply = await asking?.catch(unlessRefused);
    this.page = reply ? { offset: offset ?? 0, cups: reply.machine.cups } : null;
    redraw();
  }

  /** Starts again from the server's word, after a gap or a change by the host. @param {Wire.MachineSummary} summary */
  reload(summary) {
    if (summary.games < this.summary.games) [this.milestones, this.levels, this.page] = [[], [], null];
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
      if (position === this.opening) continue;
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
    await Promise.all([this.#addFresh(this.cups, null), this.#addOpening()]);
  });

  #readHistory = throttled(1000, async () => {
    const { milestones, trainers, levels = [], own_lessons = 0 } = (await this.#ask({ get_history: {} })).history;
    Object.assign(this, { milestones, trainers, levels, ownLessons: own_lessons });
    // Strength and level are measured in the background, and no event tells of them.
    const isOutgrown = !this.level || this.summary.games > this.level.lesson + Math.floor(this.level.lesson / 3);
    if (this.usesPatterns && (isOutgrown || this.unpractised > 0)) {
      this.unpractised = (await this.#ask({ get_machine: { limit: 1 } })).machine.unpractised ?? 0;
    }
    clearTimeout(this.#timer);
    if (isOutgrown || this.unpractised > 0 || !milestones.at(-1)?.strength)
      this.#timer = setTimeout(this.#readHistory, 3000);
  });

  /** In a sowing game the opening cup lies among thousands, and as no moves mirror each other it can be asked for. */
  async #addOpening() {
    if (this.usesPatterns || this.shelfPositions || this.summary.seats[0]?.seat === 1) return;
    const position = (this.spec.start ?? (await stateAfter(this.#ask, this.spec, [])))?.position ?? '';
    const cup = this.cups.get(position) ?? (SOWING.includes(this.spec.name) && (await this.#readFresh(position, null)));
    this.opening = position;
    if (cup) this.cups.set(position, cup);
  }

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
