// Kalah and Bohnenspiel: two rows of pits between two stores, with one's own row nearest.

/** @import { Drawing, Scene } from './parts.js' */
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { moveTarget, range, shareMark } from './parts.js';

const PITCH = 60;
const HEIGHT = 250;
const GOLDEN_ANGLE = 2.39996;

/** @param {Scene} scene @returns {Drawing} */
export function sowing(scene) {
  const fields = scene.position.split(' ').map((field) => field.split(',').map(Number));
  const [near, far] = scene.seat === 1 ? [1, 0] : [0, 1];
  const [stores, pits] = [fields[2], fields[0].length];
  const width = (pits + 2) * PITCH + 20;
  const column = (/** @type {number} */ index) => 10 + (index + 0.5) * PITCH;
  const skips = fields[4]?.[near] ?? 0;
  return {
    width,
    height: HEIGHT,
    words: t('board.pits', {
      near: fields[near].join(', '),
      far: fields[far].join(', '),
      own: stores[near],
      other: stores[far],
    }),
    shapes: [
      h('rect.wood', { width, height: HEIGHT, rx: 36 }),
      store(scene, column(0), stores[far]),
      store(scene, column(pits + 1), stores[near]),
      fields[far].map((seeds, index) => pit(scene, far, index, seeds, column(pits - index), -1)),
      fields[near].map((seeds, index) => pit(scene, near, index, seeds, column(index + 1), 1)),
      scene.shares && shareMark(scene, 'skip', column(scene.shares.seat === near ? pits + 1 : 0), 60, 26),
    ],
    buttons: skips > 0 ? [{ move: 'skip', label: t('board.skip', { n: skips }) }] : [],
    locate(cell) {
      const [seat, pit] = cell.split(':').map(Number);
      return seat === near ? { x: column(pit), y: HEIGHT / 2 + 46 } : { x: column(pits + 1 - pit), y: HEIGHT / 2 - 46 };
    },
  };
}

/** @param {Scene} scene @param {number} seat @param {number} index @param {number} count @param {number} x @param {1 | -1} side */
function pit(scene, seat, index, count, x, side) {
  const [move, y] = [String(index + 1), HEIGHT / 2 + side * 46];
  const outline = { x: x - 26, y: y - 40, width: 52, height: 80, rx: 26 };
  const isLast = scene.last?.seat === seat && scene.last.move === move;
  const reach = h('rect.reach', { x: x - PITCH / 2, y: y - 44, width: PITCH, height: 122 });
  return h(
    'g',
    {},
    h('rect.hollow', { ...outline, class: isLast && 'last' }),
    seeds(x, y, count, 24, 1.5),
    !scene.small && h('text.on-wood', { key: count, x, y: y + side * 58 }, count),
    side === 1 && moveTarget(scene, move, t('board.pit', { move, n: count }), reach, h('rect.ring', outline)),
    scene.shares?.seat === seat && shareMark(scene, move, x, y, 27),
  );
}

/** @param {Scene} scene @param {number} x @param {number} count */
const store = (scene, x, count) => [
  h('rect.hollow', { x: x - 25, y: 39, width: 50, height: 172, rx: 25 }),
  seeds(x, HEIGHT / 2, count, 48, 3.4),
  !scene.small && h('text.on-wood', { key: `${x} ${count}`, x, y: HEIGHT - 21 }, count),
];

/** Seeds lie in a spiral, so that adding one moves no other. @param {number} x @param {number} y @param {number} count @param {number} most @param {number} stretch */
function seeds(x, y, count, most, stretch) {
  return range(Math.min(count, most)).map((index) => {
    const distance = 18 * ((index + 0.2) / most) ** 0.24;
    const [cx, cy] = [Math.cos(index * GOLDEN_ANGLE) * distance, Math.sin(index * GOLDEN_ANGLE) * distance * stretch];
    return h('circle.seed', { class: `shade-${index % 3}`, cx: x + cx, cy: y + cy, r: 6 });
  });
}
