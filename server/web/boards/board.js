// Any game's board: to play on, or small, to look at.

/** @import { Drawing, Scene } from './parts.js' */
/** @import { Spec } from '../lib/spec.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { gameName, isWritten, needsFacts } from '../lib/spec.js';
import { sticks, totals } from './counting.js';
import { dots } from './dots.js';
import { graph } from './graph.js';
import { grid } from './grid/picture.js';
import { pegs } from './pegs.js';
import { reversi } from './reversi.js';
import { sowing } from './sowing.js';

/** @type {Record<string, (scene: Scene) => Drawing>} */
const PICTURES = {
  sticks,
  takeaway: sticks,
  inverted: totals,
  kalah: sowing,
  bohnenspiel: sowing,
  reversi,
  dots,
  pegs,
};

/** By spec, a position that makes a good emblem. Any other game shows its start. @type {Record<string, string>} */
const EMBLEMS = {
  sticks: '8',
  takeaway: '16',
  inverted: '12',
  kalah: '4,4,0,5,5,5 4,0,5,5,5,5 1,0 0',
  bohnenspiel: '7,0,7,7,7,7 7,0,6,8,6,6 4,0 0',
  reversi: '--------XO---XXO---OXOX--OOX----X--- X',
  dots: '110/111/001 1110/0011 01-/--- 0',
  pegs: 'o'.repeat(16) + '.' + 'o'.repeat(16),
  tictactoe: 'O.X/.X./O.. X',
  domineering: '.XOO/.X../..X./..X. O',
  connect4: '......./......./......./...O.../..XXO../.OXOXX. O',
};

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Scene} scene */
export function board(scene) {
  const drawing = draw(scene);
  const moveButton = (/** @type {{move: string, label: string}} */ { move, label }) => {
    const isLegal = scene.legal?.includes(move) ?? false;
    // Not `disabled`, which would drop the keyboard's place between turns.
    const props = {
      class: ['primary', move === scene.unsent && 'unsent'],
      'aria-disabled': !isLegal,
      'data-target': isLegal && move,
    };
    return button(label, () => isLegal && scene.play?.(move), props);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => pressKey(event, scene, drawing);
  return h(
    'div.board',
    { tabindex: -1, role: 'group', 'aria-label': gameName(scene.spec), 'data-position': scene.position, onkeydown },
    h('p.unseen-text', {}, drawing.words),
    picture(scene, drawing, {}),
    scene.play &&
      drawing.instruction &&
      h('p.instruction.faint', { class: !scene.legal?.length && 'idle' }, drawing.instruction),
    scene.play && h('div.moves', {}, drawing.buttons?.map(moveButton)),
  );
}

/** @param {Scene} scene */
export function smallBoard(scene) {
  const drawing = draw({ ...scene, small: true });
  return picture(scene, drawing, { role: 'img', 'aria-label': drawing.words });
}

/** Blank until the server has described a game that needs it. @param {Spec} spec */
export function emblem(spec) {
  const scene = { spec, position: EMBLEMS[spec.text] ?? spec.start?.position ?? '', small: true };
  const isKnown = spec.facts !== undefined || !needsFacts(spec);
  return h('div.emblem', { 'aria-hidden': true }, isKnown && picture(scene, draw(scene), {}));
}

/** A game that has no picture yet is shown as its text, with a button for each move. @param {Scene} scene @returns {Drawing} */
function draw(scene) {
  const { facts } = scene.spec;
  if (facts?.board) return grid(scene, facts.board);
  if (facts?.graph) return graph(scene, facts.graph);
  const shapes = h('text', { x: 200, y: 30, fill: 'currentColor' }, scene.position);
  const buttons = scene.legal?.map((move) => ({ move, label: move }));
  return PICTURES[scene.spec.name]?.(scene) ?? { width: 400, height: 60, words: scene.position, shapes, buttons };
}

/** @param {Scene} scene @param {Drawing} drawing @param {import('../lib/dom.js').Props} props */
function picture({ spec, lit = [], overlay }, drawing, props) {
  const { width, height, shapes, locate } = drawing;
  const lights = lit
    .flatMap((cell) => locate?.(cell) ?? [])
    .map(({ x, y }) => h('circle.lit', { cx: x, cy: y, r: 23 }));
  const own = { class: isWritten(spec) ? 'written' : spec.name, style: { '--width': width } };
  return h('svg.picture', { ...own, viewBox: `0 0 ${width} ${height}`, ...props }, shapes, lights, overlay?.(drawing));
}

/** Digits play the move of that number, and arrows go to the nearest target that way. @param {KeyboardEvent} event @param {Scene} scene @param {Drawing} drawing */
function pressKey(event, scene, { moveOfKey }) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const move = moveOfKey?.(event.key) ?? event.key;
  if (scene.legal?.includes(move)) return scene.play?.(move);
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
