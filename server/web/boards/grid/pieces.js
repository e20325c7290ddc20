// The pieces of a game from a rules file, in each look. The two sides differ in shape or in shade, not in hue alone.

/** @import { Child } from '../../lib/dom.js' */
import { h } from '../../lib/dom.js';

const PAWN = 'M-17 23v-5l7-5 4-13h-5v-4l5-2a11 11 0 1 1 12 0l5 2v4h-5l4 13 7 5v5z';

/** @type {Record<string, string>} */
const SIDES = { X: 'first', O: 'second', '*': 'stone', '!': 'stone poisoned' };

const disc = () => [h('circle.body', { r: 24 }), h('circle.inlay', { r: 16 })];
const slab = () => h('rect.body', { x: -27, y: -27, width: 54, height: 54, rx: 7 });
const tile = () => [slab(), h('circle.pip', { r: 7 })];
const chocolate = () => [slab(), h('rect.inlay', { x: -18, y: -18, width: 36, height: 36, rx: 4 })];
const stick = () => [
  h('rect.shaft', { x: -5, y: -24, width: 10, height: 60, rx: 2.5 }),
  h('ellipse.head', { cy: -25, rx: 8, ry: 11 }),
];
const skull = () => [h('path.skull', { d: 'M-7 14v-6a13 13 0 1 1 14 0v6z' }), h('path.eyes', { d: 'M-5-2h0M5-2h0' })];

/** How a player's piece and a stone are drawn. @type {Record<string, [(mark: string) => Child, () => Child]>} */
const LOOKS = {
  crosses: [
    (mark) => (mark === 'X' ? h('path.pen', { d: 'M-16-16l32 32m0-32l-32 32' }) : h('circle.pen', { r: 17 })),
    disc,
  ],
  discs: [disc, disc],
  pawns: [() => h('path.body', { d: PAWN }), disc],
  sticks: [disc, stick],
  tiles: [tile, chocolate],
};

/** @param {string} mark */
export const sideOf = (mark) => SIDES[mark];

/** A piece whose centre is the origin. @param {string} look @param {string} mark @param {import('../../lib/dom.js').Props} props */
export function piece(look, mark, props = {}) {
  const [own, stone] = LOOKS[look] ?? LOOKS.discs;
  const shapes = 'XO'.includes(mark) ? own(mark) : stone();
  return h('g.piece', { ...props, class: [sideOf(mark), props.class].flat() }, shapes, mark === '!' && skull());
}

/** What the board is made of, which also sets the colours of its pieces. @param {Wire.BoardFacts} facts */
export function materialOf({ look, falls, triangular }) {
  if (look === 'crosses' || look === 'sticks' || look === 'tiles') return look;
  return falls ? 'rack' : triangular ? 'pegboard' : 'chequers';
}

/** Whether the seats have pieces of their own, and do not just share stones. @param {import('../../lib/spec.js').Spec} spec */
export const hasOwnPieces = ({ facts }) => /^( |.*->).*[XO]/m.test(facts?.board?.source ?? '');

/** A seat's piece, to put beside its name. @param {Wire.BoardFacts} facts @param {number} seat */
export function seatPiece(facts, seat) {
  const props = { class: `on-${materialOf(facts)}`, viewBox: '-30 -30 60 60', role: 'img', 'aria-label': 'XO'[seat] };
  return h('svg.seat-piece', props, piece(facts.look, 'XO'[seat]));
}
