// A line of play: drawn on the board as numbered steps, or written out. Each step has its mover's colour.

/** @import { Drawing, Point } from '../boards/parts.js' */
/** @import { Spec } from '../lib/spec.js' */
import { h } from '../lib/dom.js';
import { known } from '../lib/words.js';

/** @typedef {{line: string[], movers: number[]}} Line */

/** More would hide the position. */
const STEPS_DRAWN = 4;
const RADIUS = 14;
const SOWING = ['kalah', 'bohnenspiel'];

/** @param {string} move */
export const moveName = (move) => known('move', move) ?? move;

/** @param {Line} plan */
export const lineInWords = ({ line, movers }) =>
  line.map((move, index) => h('span', { class: `side-${movers[index]}` }, `${moveName(move)} `));

/** For a scene's `overlay`. @param {Spec} spec @param {Line} plan */
export const planOn = (spec, plan) => (/** @type {Drawing} */ drawing) => {
  const steps = plan.line.slice(0, STEPS_DRAWN).map((move, index) => {
    const seat = plan.movers[index];
    const cells = SOWING.includes(spec.name) ? [`${seat}:${move}`] : cellsOf(spec, move);
    const points = cells.flatMap((cell) => drawing.locate?.(cell) ?? []).filter(({ x, y }) => isFinite(x + y));
    return { seat, points, end: points.at(-1) };
  });
  const step = (/** @type {typeof steps[number]} */ { seat, points, end }, /** @type {number} */ index) => {
    if (!end) return null;
    const earlier = steps.slice(0, index).filter((other) => other.end?.x === end.x && other.end.y === end.y).length;
    const [x, y] = [end.x, end.y + earlier * RADIUS * 1.5];
    return h(
      'g.planned',
      { class: [`side-${seat}`, index === 0 && 'next'] },
      points.length > 1 && h('path', { d: `M${points.map(coordinates).join('L')}` }),
      h('circle', { cx: x, cy: y, r: RADIUS }),
      h('text', { x, y }, index + 1),
    );
  };
  return steps.map(step).reverse();
};

/** @param {Spec} spec @param {string} move */
const cellsOf = (spec, move) => (spec.name === 'dots' || spec.facts?.graph ? [move] : move.split('=')[0].split('-'));

/** @param {Point} point */
const coordinates = ({ x, y }) => `${x} ${y}`;
