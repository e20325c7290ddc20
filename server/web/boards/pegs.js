// Peg solitaire. A jump is two presses: the peg, then the hole.

/** @import { Drawing, Scene } from './parts.js' */
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { range, target } from './parts.js';

const PITCH = 52;
const SIDE = 7 * PITCH + 52;

/** The centre of each hole, from hole 1. */
const PLACES = range(49)
  .map((index) => [(index % 7) - 3, Math.floor(index / 7) - 3])
  .filter(([x, y]) => Math.abs(x) <= 1 || Math.abs(y) <= 1)
  .map(([x, y]) => ({ cx: SIDE / 2 + x * PITCH, cy: SIDE / 2 + y * PITCH }));

/** The peg in the hand, which is put down when the position changes. */
let lifted = { position: '', hole: 0 };

/** @param {Scene} scene @returns {Drawing} */
export function pegs(scene) {
  const filled = [...scene.position].flatMap((mark, index) => (mark === 'o' ? index + 1 : []));
  const jumps = (scene.legal ?? []).map(ends);
  const inHand = lifted.position === scene.position && jumps.length > 0 ? lifted.hole : 0;
  const goal = goalOf(scene);
  const hole = (/** @type {{cx: number, cy: number}} */ place, /** @type {number} */ index) => {
    const [number, hasPeg] = [index + 1, filled.includes(index + 1)];
    const label = scene.weights ? scene.weights[index] : number;
    return h(
      'g.hole',
      { class: [hasPeg && 'filled', number === inHand && 'lifted', scene.weights && 'weighed'] },
      goal.includes(number) && h('circle.goal', { ...place, r: 23.5 }),
      h('circle.hollow', { ...place, r: 14 }),
      hasPeg && h('circle.peg', { ...place, r: 19 }),
      !scene.small && h('text', { x: place.cx, y: place.cy }, label),
      press(scene, jumps, number, inHand, [
        h('circle.reach.unseen', { ...place, r: PITCH / 2 }),
        h('circle.ring', { ...place, r: 20 }),
      ]),
    );
  };
  return {
    width: SIDE,
    height: SIDE,
    words: t('board.pegs', { n: filled.length, holes: filled.join(', '), goal: goal.join(', ') }),
    shapes: [
      h('circle.wood', { cx: SIDE / 2, cy: SIDE / 2, r: SIDE / 2 }),
      h('circle.groove', { cx: SIDE / 2, cy: SIDE / 2, r: SIDE / 2 - 9 }),
      scene.last && trail(scene.last.move, 'last'),
      PLACES.map(hole),
      scene.hint && trail(scene.hint, 'hint'),
      scene.unsent && trail(scene.unsent, 'unsent'),
    ],
    locate: (hole) => PLACES.map(({ cx, cy }) => ({ x: cx, y: cy }))[Number(hole) - 1],
  };
}

/** @param {Scene} scene @param {number[][]} jumps @param {number} hole @param {number} inHand @param {import('../lib/dom.js').Child} shapes */
function press(scene, jumps, hole, inHand, shapes) {
  if (jumps.some(([from, to]) => from === inHand && to === hole)) {
    const move = `${inHand}-${hole}`;
    const land = () => {
      lifted.hole = 0;
      scene.play?.(move);
    };
    return target({ id: move, label: t('board.land', { hole }), press: land }, shapes);
  }
  const lift = () => (lifted = { position: scene.position, hole: hole === inHand ? 0 : hole });
  return (
    jumps.some(([from]) => from === hole) &&
    target({ id: String(hole), label: t('board.lift', { hole }), press: lift }, shapes)
  );
}

/** @param {string} jump */
const ends = (jump) => jump.split('-').map(Number);

/** @param {string} jump @param {string} kind */
function trail(jump, kind) {
  const [from, to] = ends(jump).map((hole) => PLACES[hole - 1]);
  const angle = (Math.atan2(to.cy - from.cy, to.cx - from.cx) * 180) / Math.PI;
  const transform = `translate(${from.cx} ${from.cy}) rotate(${angle})`;
  return h('path.trail', { class: kind, transform, d: `M12 0H${2 * PITCH - 8}m-13-11l13 11-13 11` });
}

/** The holes that must be the only ones filled at the end. @param {Scene} scene */
function goalOf({ spec: { options } }) {
  const holes = (/** @type {string} */ list) =>
    list.split('/').flatMap((part) => {
      const [first, last = first] = ends(part);
      return range(last - first + 1).map((step) => first + step);
    });
  if (options.goal) return holes(options.goal);
  const start = options.start ? holes(options.start) : [];
  if ('submarine' in options || start.join() === '10,15,16,17,18,19') return [24];
  const empty = options.empty ? holes(options.empty) : range(34).filter((hole) => hole && !start.includes(hole));
  return empty.length === 1 ? empty : [17];
}
