// What is drawn over a board to speak of its moves: a cup's balls, the machine's shares, and a hint.

/** @import { Point, Scene } from '../parts.js' */
/** @import { Route } from './layout.js' */
import { h } from '../../lib/dom.js';
import { arrow, ballMark, between, shareMark } from '../parts.js';
import { through } from './layout.js';

/** How far from its tip an arrow bears its number. Half way, two diagonals would cross. */
const BEHIND_TIP = 28;

/** @param {Scene} scene @param {(move: string) => Route} route */
export function marks(scene, route) {
  const balls = scene.balls ?? [];
  const shares = [...(scene.shares?.of ?? [])].sort((a, b) => a[1] - b[1]);
  const likeliest = shares.at(-1)?.[1] || 1;
  const weighed = (/** @type {[string, number]} */ [move, share]) => {
    const isDrawn = move === scene.shares?.drawn;
    const opacity = isDrawn ? 1 : share / likeliest;
    return h('g', { opacity }, trace(route(move), ['weighed', isDrawn && 'drawn']));
  };
  // Moves of several squares run across one another, so only the one that was drawn has its figure.
  const figure = (/** @type {[string, number]} */ [move]) => {
    const [{ x, y }, isSingle] = [spotOf(route(move)), !move.includes('-')];
    return (isSingle || move === scene.shares?.drawn) && shareMark(scene, move, x, y, isSingle ? 30 : 22);
  };
  return [
    balls.map(({ move, colour, count }) => trace(route(move), [`colour-${colour}`, count === 0 && 'none'])),
    balls.map((balls) => ballMark(balls, spotOf(route(balls.move)), balls.move.includes('-') ? 14 : 24)),
    shares.map(weighed),
    shares.map(figure),
    scene.hint && pointer(route(scene.hint)),
    scene.unsent && h('g.unsent', {}, pointer(route(scene.unsent))),
  ];
}

/** @param {Route} route */
const pointer = (route) => trace(route, ['hint']) || ring(spotOf(route));

/** An arrow for a piece that travels, or a bar over several squares. @param {Route} route @param {(string | false)[]} classes */
function trace({ squares, travels }, classes) {
  if (travels) return arrow(squares[0], squares[1], classes);
  return squares.length > 1 && h('path.trace.span', { class: classes, d: through(squares) });
}

/** @param {Route} route */
function spotOf({ squares, travels }) {
  const [from, to] = [squares[0], squares[squares.length - 1]];
  return between(from, to, travels ? 1 - BEHIND_TIP / Math.hypot(to.x - from.x, to.y - from.y) : 0.5);
}

/** @param {Point} centre */
const ring = ({ x, y }) => h('circle.trail.hint', { cx: x, cy: y, r: 25 });
