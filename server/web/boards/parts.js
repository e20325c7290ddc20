// What the boards have in common: places to press, and the machine's shares.

/** @import { Child } from '../lib/dom.js' */
/** @import { Played, Spec } from '../lib/spec.js' */
import { h } from '../lib/dom.js';
import { redraw } from '../lib/screen.js';

/**
 * @typedef {object} Scene
 * @property {Spec} spec
 * @property {string} position
 * @property {number} [seat] Whose side is nearest.
 * @property {string[]} [legal] The moves that can be played from here, now.
 * @property {(move: string) => void} [play]
 * @property {Played | null} [last]
 * @property {string[]} [moves] All that have been played.
 * @property {string[]} [deciding] The squares of the pattern that ended the game.
 * @property {string[]} [lit] Cells to light up: squares `f3`, holes `17`, pits `SEAT:PIT`, boxes by their first dot, lines.
 * @property {Balls[]} [balls] A cup's contents, to mark on its board.
 * @property {Shares | null} [shares]
 * @property {string | null} [unsent] The move that is on its way to the server.
 * @property {string | null} [hint] A move to point out.
 * @property {number[] | null} [weights] A number to write on each hole of the peg board.
 * @property {(drawing: Drawing) => Child} [overlay] Drawn over everything else.
 * @property {boolean} [small] Leaves out the lettering.
 */
/** @typedef {{seat: number, drawn: string, of: Map<string, number>}} Shares Each move's chance of being drawn. */
/** @typedef {{move: string, count: number, colour: number, isDrawn: boolean}} Balls */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Drawing
 * @property {number} width
 * @property {number} height
 * @property {Child} shapes
 * @property {string} words The position, for a screen reader.
 * @property {Choice[]} [buttons]
 * @property {string} [instruction] How to make a move.
 * @property {(key: string) => string | undefined} [moveOfKey] Without it, a key plays the move of that name.
 * @property {(cell: string) => Point | undefined} [locate] The centre of a cell.
 */
/** @typedef {{move: string, label: string}} Choice */

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {number} column @param {number} row */
export const squareName = (column, row) => `${String.fromCharCode(97 + column)}${row + 1}`;

/** The column and row of a square. @param {string} name */
export const squareAt = (name) => [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];

/** @param {Point} from @param {Point} to @param {number} part How much of the way. */
export const between = (from, to, part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });

/**
 * A part of the board to press by touch, mouse or keyboard.
 * @param {{id: string, label: string, press: () => void}} part @param {Child} shapes @param {import('../lib/dom.js').Props} [extras]
 */
export function target({ id, label, press }, shapes, extras) {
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
  return h('g.target', { ...props, ...extras }, shapes);
}

/** The target of a move, if it is legal. @param {Scene} scene @param {string} move @param {string} label @param {Child[]} shapes */
export function moveTarget({ legal, play, unsent }, move, label, ...shapes) {
  if (move === unsent) return h('g.unsent', {}, shapes);
  return legal?.includes(move) && target({ id: move, label, press: () => play?.(move) }, shapes);
}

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

/** A move's balls as one ball of their colour, with their number on it. @param {Balls} balls @param {Point} centre @param {number} radius */
export function ballMark({ move, count, colour, isDrawn }, { x, y }, radius) {
  const size = radius * Math.min(1.35, 2.5 / String(count).length);
  return h(
    'g.ball.mark',
    { class: [isDrawn && 'chosen', count === 0 && !isDrawn && 'none'], 'data-balls': move },
    h('circle', { class: `colour-${colour}`, cx: x, cy: y, r: radius }),
    h('text', { class: `on-${colour}`, x, y, 'font-size': size }, count),
  );
}

/** @param {Point} from @param {Point} to @param {(string | false)[]} classes */
export function arrow(from, to, classes) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return h('path.trace', { class: classes, transform, d: `M8-5H${Math.hypot(dx, dy) - 12}v-9l20 14-20 14v-9H8z` });
}
