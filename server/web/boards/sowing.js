// Kalah and Bohnenspiel: two rows of pits between two stores, with one's own row nearest.

/** @import { Drawing, Point, Scene } from './parts.js' */
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { moveTarget, range, shareMark } from './parts.js';

/** @typedef {Point & {seat: number, index: number, isStore: boolean}} Hollow A seat's store comes after its pits. */

const PITCH = 60;
const HEIGHT = 290;
/** Without the lettering. */
const SMALL_HEIGHT = 210;
const GOLDEN_ANGLE = 2.39996;

/** @param {string} position */
const fieldsOf = (position) => position.split(' ').map((field) => field.split(',').map(Number));
/** @param {number[][]} fields @param {Hollow} hollow */
const countIn = (fields, { seat, index, isStore }) => (isStore ? fields[2][seat] : fields[seat][index]);

/** @param {string} position @param {number} seat */
export const skipsLeft = (position, seat) => fieldsOf(position)[4]?.[seat] ?? 0;

/** @param {Scene} scene @returns {Drawing} */
export function sowing(scene) {
  const fields = fieldsOf(scene.position);
  const [near, far] = scene.seat === 1 ? [1, 0] : [0, 1];
  const [stores, pits] = [fields[2], fields[0].length];
  const [width, height] = [(pits + 2) * PITCH + 20, scene.small ? SMALL_HEIGHT : HEIGHT];
  /** @type {(seat: number, index: number) => Hollow} */
  const hollowAt = (seat, index) => {
    const [side, isStore] = [seat === near ? 1 : -1, index === pits];
    const x = width / 2 + side * (index - (pits - 1) / 2) * PITCH;
    return { seat, index, isStore, x, y: height / 2 + (isStore ? 0 : side * 46) };
  };
  const ring = [near, far].flatMap((seat) => range(pits + 1).map((index) => hollowAt(seat, index)));
  const mover = scene.legal?.length || scene.unsent ? fields[3][0] : near;
  const skips = skipsLeft(scene.position, mover);
  return {
    width,
    height,
    words: t('board.pits', {
      near: fields[near].join(', '),
      far: fields[far].join(', '),
      own: stores[near],
      other: stores[far],
    }),
    shapes: [
      h('rect.wood', { width, height, rx: 36 }),
      ring.map((hollow) => dish(scene, hollow, countIn(fields, hollow), hollow.seat === near ? 1 : -1)),
      h('g', { key: scene.last?.before }, seeds(scene, fields, ring)),
      ring.map((hollow) => !hollow.isStore && marks(scene, hollow, countIn(fields, hollow), mover)),
      scene.shares && shareMark(scene, 'skip', hollowAt(scene.shares.seat, pits).x, height / 2 - 60, 26),
    ],
    buttons: skips > 0 ? [{ move: 'skip', label: t('board.skip', { n: skips }) }] : [],
    locate(cell) {
      const [seat, pit] = cell.split(':').map(Number);
      return hollowAt(seat, pit - 1);
    },
  };
}

/** @param {Hollow} hollow */
function outline({ x, y, isStore }) {
  const height = isStore ? 172 : 80;
  return { x: x - 26, y: y - height / 2, width: 52, height, rx: 26 };
}

/** A hollow with its count and, at the edge, its number. @param {Scene} scene @param {Hollow} hollow @param {number} count @param {1 | -1} side */
function dish({ last, small }, hollow, count, side) {
  const { seat, index, isStore, x } = hollow;
  const isLast = !isStore && last?.seat === seat && last.move === String(index + 1);
  return [
    h('rect.hollow', { ...outline(hollow), class: isLast && 'last' }),
    !small && h('text.on-wood', { x, y: HEIGHT / 2 + side * 103 }, count),
    !small && !isStore && h('circle.pit-badge', { cx: x, cy: HEIGHT / 2 + side * 129, r: 10 }),
    !small && !isStore && h('text.pit-number', { x, y: HEIGHT / 2 + side * 129 }, index + 1),
  ];
}

/** @param {Scene} scene @param {Hollow} pit @param {number} count @param {number} mover */
function marks(scene, pit, count, mover) {
  const move = String(pit.index + 1);
  const top = pit.y > HEIGHT / 2 ? HEIGHT / 2 : 0;
  const reach = h('rect.reach', { x: pit.x - PITCH / 2, y: top, width: PITCH, height: HEIGHT / 2 });
  return h(
    'g',
    {},
    pit.seat === mover &&
      moveTarget(scene, move, t('board.pit', { move, n: count }), reach, h('rect.ring', outline(pit))),
    scene.shares?.seat === pit.seat && shareMark(scene, move, pit.x, pit.y, 27),
  );
}

/**
 * Those that the last move sowed fly from its pit one after another, and then those that it took fly to a store.
 * @param {Scene} scene @param {number[][]} fields @param {Hollow[]} ring
 */
function seeds({ last, small }, fields, ring) {
  const source = ring.findIndex(({ seat, index }) => seat === last?.seat && String(index + 1) === last.move);
  const before = source >= 0 && last?.before && !small ? fieldsOf(last.before) : null;
  if (!before) return ring.map((hollow) => heap(hollow, countIn(fields, hollow)).map((seed) => h('circle', seed)));
  const end = Math.min(countIn(before, ring[source]), ring.length) + 3;
  const isTaking = last?.effects?.some(({ kind }) => kind === 'captured' || kind === 'swept');
  const gainers = ring.filter((hollow) => hollow.isStore && countIn(fields, hollow) > countIn(before, hollow));
  return ring.map((hollow, place) => {
    const [now, old] = [countIn(fields, hollow), place === source ? 0 : countIn(before, hollow)];
    const step = (place - source + ring.length) % ring.length || ring.length;
    const store = gainers.find(({ seat }) => seat === hollow.seat) ?? gainers[0] ?? hollow;
    return heap(hollow, Math.max(now, old)).map((seed, index) => {
      /** @type {(kind: string, other: Point, step: number) => import('../lib/dom.js').View} */
      const flying = (kind, { x, y }, step) => {
        const style = { '--x': `${x - seed.cx}px`, '--y': `${y - seed.cy}px`, '--step': step };
        return h(`circle.${kind}`, { ...seed, style });
      };
      if (index >= now) return flying('taken', store, end);
      if (index < old) return h('circle', seed);
      return hollow.isStore && isTaking ? flying('sown', hollow, end + 4) : flying('sown', ring[source], step);
    });
  });
}

/** Seeds lie in a spiral, so that adding one moves no other. @param {Hollow} hollow @param {number} count */
function heap({ x, y, isStore }, count) {
  const [most, stretch] = isStore ? [48, 3.4] : [24, 1.5];
  return range(Math.min(count, most)).map((index) => {
    const distance = 18 * ((index + 0.2) / most) ** 0.24;
    const [dx, dy] = [Math.cos(index * GOLDEN_ANGLE) * distance, Math.sin(index * GOLDEN_ANGLE) * distance * stretch];
    return { class: `seed shade-${index % 3}`, cx: x + dx, cy: y + dy, r: 6 };
  });
}
