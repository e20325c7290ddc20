// A token on a graph. A small graph is drawn whole, and a large one as far as the next move.

/** @import { Drawing, Point, Scene } from './parts.js' */
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { ballMark, moveTarget, range, shareMark } from './parts.js';

const [ACROSS, DOWN, RADIUS] = [104, 76, 21];
const WHOLE = { rows: 9, columns: 5 };
const NEXT_MOVES = { rows: 3, columns: 4 };
const MOST_LETTERS = 9;

/** @param {Scene} scene @param {Wire.GraphFacts} facts @returns {Drawing} */
export function graph(scene, facts) {
  const { vertices, arrows } = facts;
  const here = vertexOf(facts, scene.position);
  const moves = new Map(arrows[here].map((to, index) => [to, facts.names_targets ? vertices[to] : `${index + 1}`]));
  const whole = scene.balls ? null : levels(facts, vertexOf(facts, scene.spec.start?.position ?? scene.position));
  const rows = whole ?? nextMoves(facts, here);
  const isCrowd = !whole && rows.length > 2;
  const width = Math.max(scene.balls ? 2 : 3, ...rows.map((row) => row.length)) * ACROSS + 16;
  const height = rows.length * DOWN;
  /** @type {Map<number, Point>} */
  const places = new Map(
    rows.flatMap((row, level) =>
      row.map((vertex, at) => [
        vertex,
        { x: width / 2 + (at - (row.length - 1) / 2) * ACROSS, y: (level + 0.5) * DOWN },
      ]),
    ),
  );
  const edges = (/** @type {[number, Point]} */ [from, start]) =>
    arrows[from].flatMap((to) => {
      const end = places.get(to);
      return end && !isCrowd && (whole || from === here) ? edge(start, end, from === here, width) : [];
    });
  const label = (/** @type {number} */ to) => t('board.goTo', { name: vertices[to] });
  const vertex = (/** @type {[number, Point]} */ [index, { x, y }]) => {
    const [letters, move] = [[...vertices[index]], moves.get(index) ?? ''];
    const shown = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join('')}…` : vertices[index];
    const half = Math.max(RADIUS, 9 + 4.4 * Math.min(letters.length, MOST_LETTERS));
    const outline = { x: x - half, y: y - RADIUS, width: 2 * half, height: 2 * RADIUS, rx: RADIUS };
    const balls = scene.balls?.find((each) => each.move === move);
    const reach = h('rect.reach.unseen', { x: x - ACROSS / 2, y: y - DOWN / 2, width: ACROSS, height: DOWN });
    return h(
      'g.vertex',
      { key: index, class: [index === here && 'here', arrows[index].length === 0 && 'end'] },
      h('rect.plate', outline),
      h('text', { x, y }, shown),
      moveTarget(scene, move, label(index), reach, h('rect.ring', outline)),
      balls && ballMark(balls, { x: x + half - 8, y: y - RADIUS - 4 }, 18),
      shareMark(scene, move, x + half - 4, y - RADIUS, 22),
    );
  };
  // A button is for a move whose vertex is left out, or whose name is cut short.
  const unclear = [...moves].filter(([to]) => !places.has(to) || [...vertices[to]].length > MOST_LETTERS);
  return {
    width,
    height,
    words: t('board.token', { name: vertices[here] }),
    shapes: [
      h('rect.felt', { width, height, rx: 16 }),
      h('g', {}, [...places].map(edges), isCrowd && enclosure(width, height)),
      [...places].map(vertex),
    ],
    buttons: unclear.map(([to, move]) => ({ move, label: vertices[to] })),
    instruction: t('how.token'),
    locate: (name) => places.get(vertices.indexOf(name)),
  };
}

/** @param {Wire.GraphFacts} facts @param {string} position */
const vertexOf = ({ vertices }, position) => vertices.indexOf(position.split(' ')[0]);

/** The vertices by their longest way from the start, or null if they are too many to draw. @param {Wire.GraphFacts} facts @param {number} start */
function levels({ arrows }, start) {
  if (arrows.length > WHOLE.rows * WHOLE.columns) return null;
  /** @type {Map<number, number>} */
  const depths = new Map();
  let count = 0;
  for (let reached = [start]; reached.length > 0; count++) {
    for (const vertex of reached) depths.set(vertex, count);
    reached = [...new Set(reached.flatMap((vertex) => arrows[vertex]))];
  }
  const rows = range(count).map((level) => [...depths].flatMap(([vertex, depth]) => (depth === level ? vertex : [])));
  return count <= WHOLE.rows && rows.every((row) => row.length <= WHOLE.columns) ? rows : null;
}

/** @param {Wire.GraphFacts} facts @param {number} here */
function nextMoves({ arrows }, here) {
  const { rows, columns } = NEXT_MOVES;
  const count = Math.max(1, Math.min(rows, Math.ceil(arrows[here].length / columns)));
  return [[here], ...range(count).map((row) => arrows[here].slice(row * columns, (row + 1) * columns))];
}

/** An arrow that skips a level bends outwards, round the vertices between. @param {Point} from @param {Point} to @param {boolean} isOpen @param {number} width */
function edge(from, to, isOpen, width) {
  const skipped = Math.round((to.y - from.y) / DOWN) - 1;
  const middle = (from.x + to.x) / 2;
  const side = Math.sign(middle - width / 2) || (Math.floor(from.y / DOWN) % 2 === 0 ? -1 : 1);
  const bend = { x: middle + (skipped > 0 ? side * (ACROSS + 12 * skipped) : 0), y: (from.y + to.y) / 2 };
  const tip = { x: to.x + Math.max(-12, Math.min(12, (bend.x - to.x) / 4)), y: to.y - RADIUS - 2 };
  const angle = (Math.atan2(tip.y - bend.y, tip.x - bend.x) * 180) / Math.PI;
  return h(
    'g.edge',
    { class: isOpen && 'open' },
    h('path', { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}` }),
    h('path', { d: 'M-9-6L0 0l-9 6', transform: `translate(${tip.x} ${tip.y}) rotate(${angle})` }),
  );
}

/** One arrow to a frame round all the next vertices, where an arrow to each would be a tangle. @param {number} width @param {number} height */
const enclosure = (width, height) =>
  h(
    'g.edge.open',
    {},
    h('path', { d: `M${width / 2} ${DOWN / 2}V${DOWN}m-6-9l6 9 6-9` }),
    h('rect', { x: 8, y: DOWN + 3, width: width - 16, height: height - DOWN - 11, rx: 12 }),
  );
