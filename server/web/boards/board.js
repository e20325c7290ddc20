// Any game's board: to play on, or small, to look at.

/** @import { Drawing, Scene } from './parts.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { gameName, readSpec } from '../lib/spec.js';
import { sticks, totals } from './counting.js';
import { dots } from './dots.js';
import { pegs } from './pegs.js';
import { reversi } from './reversi.js';
import { sowing } from './sowing.js';

/** Each game's picture, and a position that makes a good emblem. @type {Record<string, [(scene: Scene) => Drawing, string]>} */
const PICTURES = {
  sticks: [sticks, '8'],
  takeaway: [sticks, '16'],
  inverted: [totals, '12'],
  kalah: [sowing, '4,4,0,5,5,5 4,0,5,5,5,5 1,0 0'],
  bohnenspiel: [sowing, '7,0,7,7,7,7 7,0,6,8,6,6 4,0 0'],
  reversi: [reversi, '--------XO---XXO---OXOX--OOX----X--- X'],
  dots: [dots, '110/111/001 1110/0011 01-/--- 0'],
  pegs: [pegs, 'o'.repeat(16) + '.' + 'o'.repeat(16)],
};

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Scene} scene */
export function board(scene) {
  const drawing = draw(scene);
  const moveButton = (/** @type {{move: string, label: string}} */ { move, label }) => {
    const isLegal = scene.legal?.includes(move) ?? false;
    // Not `disabled`, which would drop the keyboard's place between turns.
    const props = { class: 'primary', 'aria-disabled': !isLegal, 'data-target': isLegal && move };
    return button(label, () => isLegal && scene.play?.(move), props);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => pressKey(event, scene);
  return h(
    'div.board',
    { tabindex: -1, role: 'group', 'aria-label': gameName(scene.spec), 'data-position': scene.position, onkeydown },
    h('p.unseen-text', {}, drawing.words),
    picture(scene, drawing, {}),
    scene.play && h('div.moves', {}, drawing.buttons?.map(moveButton)),
  );
}

/** @param {Scene} scene */
export function smallBoard(scene) {
  const drawing = draw({ ...scene, small: true });
  return picture(scene, drawing, { role: 'img', 'aria-label': drawing.words });
}

/** @param {string} game A game's name. */
export function emblem(game) {
  const scene = { spec: readSpec(game), position: PICTURES[game]?.[1] ?? '', small: true };
  return h('div.emblem', { 'aria-hidden': true }, picture(scene, draw(scene), {}));
}

/** A game that has no picture yet is shown as its text, with a button for each move. @param {Scene} scene @returns {Drawing} */
function draw(scene) {
  const shapes = h('text', { x: 200, y: 30, fill: 'currentColor' }, scene.position);
  const buttons = scene.legal?.map((move) => ({ move, label: move }));
  return PICTURES[scene.spec.name]?.[0](scene) ?? { width: 400, height: 60, words: scene.position, shapes, buttons };
}

/** @param {Scene} scene @param {Drawing} drawing @param {import('../lib/dom.js').Props} props */
const picture = ({ spec }, { width, height, shapes }, props) =>
  h('svg.picture', { class: spec.name, viewBox: `0 0 ${width} ${height}`, ...props }, shapes);

/** Digits play the move of that number, and arrows go to the nearest target that way. @param {KeyboardEvent} event @param {Scene} scene */
function pressKey(event, scene) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (scene.legal?.includes(event.key)) return scene.play?.(event.key);
  const [container, arrow] = [/** @type {HTMLElement} */ (event.currentTarget), ARROWS[event.key]];
  const targets = /** @type {HTMLElement[]} */ ([...container.querySelectorAll('[data-target]')]);
  if (!arrow || targets.length === 0) return;
  event.preventDefault();
  if (event.target === container) return targets[0].focus();
  const [x, y] = centre(/** @type {Element} */ (event.target));
  const effort = (/** @type {Element} */ target) => {
    const [dx, dy] = [centre(target)[0] - x, centre(target)[1] - y];
    const ahead = dx * arrow[0] + dy * arrow[1];
    return ahead > 1 ? ahead + 2 * Math.abs(dx * arrow[1] + dy * arrow[0]) : Infinity;
  };
  const [nearest] = targets.filter((target) => effort(target) < Infinity).sort((a, b) => effort(a) - effort(b));
  nearest?.focus();
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
