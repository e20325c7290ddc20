// Choosing a move by pressing its squares. One press is enough unless the move has several, or clears others.

/** @import { Choice, Scene } from '../parts.js' */
/** @import { Layout, Route, Square } from './layout.js' */
import { redraw } from '../../lib/screen.js';
import { t } from '../../lib/words.js';
import { reachedFrom, routeOf } from './layout.js';

/** The names of the squares pressed so far, which are let go when the position changes. */
let held = { position: '', names: /** @type {string[]} */ ([]) };

export class Choosing {
  #scene;
  #layout;
  #routes;
  #clearing;

  /** @param {Scene} scene @param {Wire.BoardFacts} facts @param {Layout} layout */
  constructor(scene, facts, layout) {
    this.#scene = scene;
    this.#layout = layout;
    if (scene.play && held.position !== scene.position) this.#hold([]);
    this.#routes = (scene.legal ?? []).map((move) => routeOf(facts, layout, move));
    this.#clearing = facts.clears[scene.position.split(' ')[1] === 'O' ? 1 : 0];
  }

  /** If only one piece can move, it is in the hand already. */
  get picked() {
    const names = held.position === this.#scene.position ? held.names : [];
    const picked = names.flatMap((name) => this.#layout.squares.get(name) ?? []);
    if (picked.length > 0 && this.#fitting(picked).length > 0) return picked;
    const origin = this.#routes[0]?.squares[0];
    return origin && this.#routes.every(({ squares, travels }) => travels && squares[0] === origin) ? [origin] : [];
  }

  /** The squares that begin a move. */
  get starts() {
    return new Set(this.#routes.flatMap(({ squares, travels }) => (travels ? squares[0] : squares)));
  }

  /** Where pieces fall, a column is played by its number or its letter. @param {string} key */
  moveInColumn(key) {
    const fits = (/** @type {Route} */ { squares: [{ name, column }] }) => key === name[0] || key === `${column + 1}`;
    const [only, rival] = this.#routes.filter(fits);
    return rival ? undefined : only?.move;
  }

  /** The squares that carry on the move that is begun. */
  get nexts() {
    const { picked } = this;
    const squares = picked.length > 0 ? this.#fitting(picked).flatMap((route) => route.squares) : [];
    return new Set(squares.filter((square) => !picked.includes(square)));
  }

  /** Whether moves clear other squares, and so are shown before they are made. */
  get clears() {
    return this.#clearing.length > 0;
  }

  /** The pieces that the picked move would take. */
  get cleared() {
    const [first] = this.picked;
    const squares = first && this.clears ? reachedFrom(this.#layout, first, this.#clearing) : [];
    return squares.filter(({ mark }) => mark !== '.');
  }

  /** The moves whose squares are all picked, and which wait for a yes or for a choice among them. @returns {Choice[]} */
  get buttons() {
    const { picked, cleared } = this;
    const ready = this.#fitting(picked).filter(({ squares }) => squares.length === picked.length);
    if (!this.clears || ready.length > 1) return ready.map(({ move }) => ({ move, label: move }));
    const label = cleared.length > 0 ? t('board.take', { move: cleared.length }) : t('board.confirm');
    return [{ move: ready[0]?.move ?? '', label }];
  }

  /** @param {Square} square */
  press(square) {
    const { picked } = this;
    const isAgain = picked.includes(square);
    if (isAgain && !this.clears) return this.#hold(picked.filter((other) => other !== square).slice(1));
    const wanted = isAgain ? picked : this.nexts.has(square) ? [...picked, square] : [square];
    const [only, rival] = this.#fitting(wanted);
    const isWhole = wanted.length >= Math.min(2, only?.squares.length);
    if (rival || !isWhole || (this.clears && !isAgain)) return this.#hold(wanted);
    this.#hold([]);
    this.#scene.play?.(only.move);
  }

  /** A mouse or the keyboard shows what a move would clear by resting on it. @param {Square} square */
  preview(square) {
    if (!this.clears || this.#routes.some(({ squares }) => squares.length > 1)) return {};
    const show = (/** @type {boolean} */ isResting) => {
      if (isResting) this.#hold([square]);
      redraw();
    };
    return {
      onpointerenter: (/** @type {PointerEvent} */ event) => show(event.pointerType === 'mouse'),
      onfocus: (/** @type {FocusEvent} */ { target }) =>
        show(/** @type {Element} */ (target).matches(':focus-visible')),
    };
  }

  /** @param {Square[]} squares */
  #hold(squares) {
    held = { position: this.#scene.position, names: squares.map(({ name }) => name) };
  }

  /** The legal moves that these presses can lead to. @param {Square[]} picked */
  #fitting(picked) {
    const fits = (/** @type {Route} */ { squares, travels }) =>
      picked.every((square, index) => (travels ? squares[index] === square : squares.includes(square)));
    return this.#routes.filter(fits);
  }
}

/** How to make a move, where that is not plain from the board. @param {Wire.BoardFacts} facts @param {string[]} moves */
export function instruction({ travelling, clears, falls }, moves) {
  if (clears.some((steps) => steps.length > 0)) return t('how.clear');
  if (travelling.length > 0) return t('how.travel');
  if (falls) return t('how.drop');
  return t(moves.some((move) => move.includes('-')) ? 'how.cover' : 'how.place');
}
