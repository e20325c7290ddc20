// Trying a game out: one person moves for both sides, and may ask who wins with perfect play.

/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
import { board } from '../boards/board.js';
import { button, toggle } from '../lib/controls.js';
import { stateAfter } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { attempt } from '../lib/notices.js';
import { focusSoon } from '../lib/screen.js';
import { gameName, isSolitary, narrate } from '../lib/spec.js';
import { throttled } from '../lib/timing.js';
import { t } from '../lib/words.js';
import { seatPlate } from '../room/seats.js';
import { say } from './words.js';

/** @typedef {{state: Wire.GameState, moves: string[], before?: Step, solved?: Wire.GameState | null}} Step */

export class Trial {
  /** @type {{spec: Spec, step: Step} | null} */
  #now = null;
  #solves = false;
  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** A search costs the server a second, so it does not follow every keystroke. @param {Spec} spec */
  begin(spec) {
    this.#solves = false;
    this.#now = spec.start ? { spec, step: { state: spec.start, moves: [] } } : null;
  }

  /** @param {boolean} isStale The text has changed since, and has a problem. */
  view(isStale) {
    if (!this.#now) return h('section.card.trial', {}, h('p.empty', {}, say('nothingYet')));
    const { spec, step } = this.#now;
    const { state, moves, before, solved } = step;
    const { position, legal, deciding, effects } = state;
    const last = before && {
      seat: before.state.seat,
      move: moves[moves.length - 1],
      effects,
      before: before.state.position,
    };
    const play = (/** @type {string} */ move) => this.#play(spec, step, move);
    const plate = (/** @type {number} */ seat) =>
      seatPlate(spec, {
        seat,
        name: sideName(spec, seat),
        points: 0,
        isToMove: legal.length > 0 && state.seat === seat,
      });
    const isBest = (/** @type {string} */ move) =>
      this.#solves && solved?.best.includes(move) && (solved.value ?? 0) >= 0;
    const chip = (/** @type {string} */ move) =>
      button(move, () => play(move), { key: move, class: isBest(move) && 'best' });
    const flip = () => {
      this.#solves = !this.#solves;
      this.#solve();
    };
    return h(
      'section.card.stack.trial',
      { class: isStale && 'stale', 'aria-label': say('try') },
      h('h2', {}, h('bdi', {}, gameName(spec))),
      !isSolitary(spec) && h('div.seats', {}, [0, 1].map(plate)),
      h(
        'div.commentary',
        { role: 'status', class: legal.length === 0 && 'over' },
        h('p.headline', {}, standing(spec, state)),
        h('p.remark', {}, last ? narrate(spec, sideName(spec, last.seat), last) : say('tryIt')),
      ),
      board({ spec, position, legal, play, last, moves, deciding }),
      h(
        'div.row',
        {},
        button(t('coach.undo'), () => this.#go(spec, before ?? step), { 'aria-disabled': !before }),
        button(say('restart'), () => this.#go(spec, firstOf(step)), { 'aria-disabled': !before }),
        toggle(say(isSolitary(spec) ? 'solvable' : 'whoWins'), this.#solves, flip),
      ),
      h(
        'div',
        { role: 'status' },
        this.#solves && legal.length > 0 && h('p.verdict.winnable', {}, verdict(spec, solved)),
      ),
      legal.length > 0 &&
        h(
          'div.legal',
          { role: 'group', 'aria-label': say('legal', { n: legal.length }) },
          h('p.faint', {}, say('legal', { n: legal.length })),
          legal.map(chip),
        ),
    );
  }

  /** @param {Spec} spec @param {Step} before @param {string} move */
  async #play(spec, before, move) {
    const moves = [...before.moves, move];
    // The place that was pressed is about to vanish, and the keyboard must stay on the board.
    focusSoon('.board');
    const state = await attempt(stateAfter(this.#ask, spec, moves));
    if (state && this.#now?.step === before) this.#go(spec, { state, moves, before });
  }

  /** @param {Spec} spec @param {Step} step */
  #go(spec, step) {
    this.#now = { spec, step };
    this.#solve();
  }

  #solve = throttled(0, async () => {
    if (!this.#now || !this.#solves) return;
    const { spec, step } = this.#now;
    if (step.state.legal.length > 0) step.solved ??= await stateAfter(this.#ask, spec, step.moves, true);
  });
}

/** @param {Step} step @returns {Step} */
const firstOf = (step) => (step.before ? firstOf(step.before) : step);

/** @param {Spec} spec @param {number} seat */
const sideName = (spec, seat) => (spec.facts?.board ? 'XO'[seat] : say('player', { n: seat + 1 }));

/** @param {Spec} spec @param {Wire.GameState} state */
function standing(spec, { legal, seat, winner }) {
  if (isSolitary(spec)) return legal.length > 0 ? t('turn.yours') : winner === 0 ? t('result.solved') : say('unsolved');
  if (legal.length > 0) return t('turn.other', { name: sideName(spec, seat) });
  return winner === null ? t('result.draw') : t('result.winner', { name: sideName(spec, winner) });
}

/** @param {Spec} spec @param {Wire.GameState | null} [solved] */
function verdict(spec, solved) {
  if (!solved) return say('solving');
  const { value, seat } = solved;
  if (value === null) return say('tooLarge');
  if (isSolitary(spec)) return t(value > 0 ? 'coach.winnable' : 'coach.lost');
  return value === 0 ? say('perfectDraw') : say('perfectWin', { name: sideName(spec, value > 0 ? seat : 1 - seat) });
}
