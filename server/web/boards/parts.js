// What the boards have in common: places to press, and the machine's shares.

/** @import { Child } from '../lib/dom.js' */
/** @import { Spec } from '../lib/spec.js' */
import { h } from '../lib/dom.js';
import { redraw } from '../lib/screen.js';

/**
 * @typedef {object} Scene
 * @property {Spec} spec
 * @property {string} position
 * @property {number} [seat] Whose side is nearest.
 * @property {string[]} [legal] The moves that can be played from here, now.
 * @property {(move: string) => void} [play]
 * @property {{seat: number, move: string} | null} [last]
 * @property {Shares | null} [shares]
 * @property {string | null} [hint] A move to point out.
 * @property {number[] | null} [weights] A number to write on each hole of the peg board.
 * @property {boolean} [small] Leaves out the lettering.
 */
/** @typedef {{seat: number, drawn: string, of: Map<string, number>}} Shares Each move's chance of being drawn. */
/** @typedef {{width: number, height: number, shapes: Child, words: string, buttons?: Choice[]}} Drawing */
/** @typedef {{move: string, label: string}} Choice */

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number} column @param {number} row */
export const squareName = (column, row) => `${'abcdefgh'[column]}${row + 1}`;

/** A part of the board to press by touch, mouse or keyboard. @param {string} id @param {string} label @param {() => void} press @param {Child[]} shapes */
export function target(id, label, press, ...shapes) {
  const onclick = () => {
    press();
    redraw();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onclick();
  };
  const props = { key: id, role: 'button', tabindex: 0, 'aria-label': label, 'data-target': id, onclick, onkeydown };
  return h('g.target', props, shapes);
}

/** The target of a move, if it is legal. @param {Scene} scene @param {string} move @param {string} label @param {Child[]} shapes */
export const moveTarget = ({ legal, play }, move, label, ...shapes) =>
  legal?.includes(move) && target(move, label, () => play?.(move), shapes);

/** A move's share as a ball that grows with it. @param {Scene} scene @param {string} move @param {number} x @param {number} y @param {number} radius */
export function shareMark({ shares }, move, x, y, radius) {
  const share = shares?.of.get(move);
  if (share === undefined) return null;
  const size = radius * (0.62 + 0.38 * Math.sqrt(share));
  return h(
    'g.share',
    { class: [move === shares?.drawn && 'drawn', share < 0.005 && 'slight'], 'data-share': move },
    h('circle', { cx: x, cy: y, r: size }),
    h('text', { x, y, 'font-size': size * 0.72 }, `${Math.round(100 * share)}%`),
  );
}
