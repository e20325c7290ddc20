// Why the machine moves as it does: what it expects of each choice, the play it foresees, and its heaviest patterns.

/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
import { smallBoard } from '../boards/board.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { isSolitary } from '../lib/spec.js';
import { throttled } from '../lib/timing.js';
import { known, percent, signed, t } from '../lib/words.js';

/** @typedef {{position: string, moves: string[], move: string, seat: number}} Question A move, and what led to it. */

const MOST_LISTED = 6;
const MOST_FORESEEN = 8;
const MOST_KEPT = 200;

/** A young machine's values are tiny. @param {number} value */
const rounded = (value) => Number(value.toFixed(Math.abs(value) < 1 ? 2 : 1));

/** The result that a move's value stands for. @param {Spec} spec @param {number | null | undefined} value @param {boolean} [proven] */
export function expectation(spec, value, proven) {
  if (typeof value !== 'number') return '';
  if (isSolitary(spec)) {
    if (proven) return t(value > 0 ? 'expects.solution' : 'expects.deadEnd');
    return value >= 0 ? t('expects.toSolve') : t('expects.left', { n: rounded(-value) });
  }
  if (proven) return t(value > 0 ? 'expects.win' : value < 0 ? 'expects.loss' : 'expects.draw');
  const share = percent((1 + Math.max(-1, Math.min(1, value))) / 2);
  const hasPoints = spec.facts?.has_points !== false;
  return hasPoints ? t('expects.points', { points: signed(rounded(value)) }) : t('expects.score', { share });
}

/** The server names a pattern by squares, numbers and a few English phrases. @param {string} pattern */
export const patternInWords = (pattern) =>
  pattern.replace(/\b[a-z]{2,}(?: [a-z]{2,})*\b/g, (phrase) => known('pattern', phrase) ?? phrase);

export class Explainer {
  /** By the moves that led to the position. @type {Map<string, Wire.Reply['choices']>} */
  #answers = new Map();
  /** @type {Question | null} */
  #wanted = null;
  /** The choice and the pattern on show, while the question stays the same. */
  #picked = { key: '', move: '', pattern: 0 };
  #ask;
  #spec;

  /** @param {Ask} ask @param {Spec} spec */
  constructor(ask, spec) {
    this.#ask = ask;
    this.#spec = spec;
  }

  /** For a new game or a new machine. Meanwhile answers stay as they are, whatever it learns elsewhere. */
  forget() {
    this.#answers.clear();
    this.#wanted = null;
  }

  /** Undefined until the server has answered. @param {Question} question */
  answer(question) {
    const kept = this.#answers.get(keyOf(question));
    if (!kept && (!this.#wanted || keyOf(this.#wanted) !== keyOf(question))) {
      this.#wanted = question;
      this.#read();
    }
    return kept;
  }

  /** @param {Question} question @param {number} nearSeat */
  view(question, nearSeat) {
    const { choices, reasons } = this.answer(question) ?? {};
    if (!choices || !reasons) return h('p.empty', {}, t('why.thinking'));
    const key = keyOf(question);
    if (this.#picked.key !== key) this.#picked = { key, move: question.move, pattern: 0 };
    const index = Math.max(
      0,
      choices.findIndex(({ move }) => move === this.#picked.move),
    );
    const row = (/** @type {Wire.Choice} */ { move, share, value }, /** @type {number} */ rank) =>
      (rank < MOST_LISTED || move === question.move) &&
      button(
        [
          h('b', {}, move),
          h('span.bar', { style: { '--share': share } }),
          h('span', {}, percent(share)),
          h('span', {}, expectation(this.#spec, value, reasons[rank].proven)),
        ],
        () => (this.#picked = { key, move, pattern: 0 }),
        { key: move, class: move === question.move && 'drawn', 'aria-pressed': rank === index },
      );
    return h(
      'div.why',
      {},
      h('p.faint', {}, t('why.lead')),
      h('div.choices', {}, choices.map(row)),
      this.#reasons(question, choices[index], reasons[index], nearSeat),
    );
  }

  /** @param {Question} question @param {Wire.Choice} choice @param {Wire.Reasons} reasons @param {number} nearSeat */
  #reasons({ seat, position: before }, { move, patterns }, { line, position, cells }, nearSeat) {
    const picked = this.#picked;
    const entry = (/** @type {Wire.Weight} */ { pattern, points }, /** @type {number} */ index) =>
      button([h('b', {}, signed(rounded(points))), patternInWords(pattern)], () => (picked.pattern = index), {
        'aria-pressed': index === picked.pattern,
      });
    return [
      line.length > 1 && h('p', {}, t('why.line', { line: line.slice(0, MOST_FORESEEN).join(', ') })),
      h('p.faint', {}, t(patterns.length > 0 ? 'why.patterns' : 'why.noPatterns', { move })),
      smallBoard({
        spec: this.#spec,
        position,
        seat: nearSeat,
        last: { seat, move, before },
        lit: cells[picked.pattern],
      }),
      h('div.patterns', {}, patterns.map(entry)),
    ];
  }

  #read = throttled(50, async () => {
    const question = this.#wanted;
    if (!question || this.#answers.has(keyOf(question))) return;
    const { choices } = await this.#ask({ get_choices: { position: question.position, moves: question.moves } });
    if (this.#answers.size >= MOST_KEPT) this.#answers.clear();
    this.#answers.set(keyOf(question), choices);
  });
}

/** @param {Question} question */
const keyOf = ({ moves }) => moves.join(' ');
