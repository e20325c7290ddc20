/** @import { Drawing, Scene } from './parts.js' */
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { moveTarget, range, shareMark, squareAt, squareName } from './parts.js';

const CELL = 48;

/** @param {Scene} scene @returns {Drawing} */
export function reversi(scene) {
  const [squares] = scene.position.split(' ');
  const size = Math.sqrt(squares.length);
  const margin = scene.small ? 10 : 20;
  const side = size * CELL + 2 * margin;
  const centre = (/** @type {number} */ line) => margin + (line + 0.5) * CELL;
  const name = (/** @type {number} */ index) => squareName(index % size, Math.floor(index / size));
  const held = (/** @type {string} */ mark) =>
    [...squares].flatMap((own, index) => (own === mark ? name(index) : [])).join(' ');
  const grid = range(size + 1).map((line) => {
    const at = margin + line * CELL;
    return `M${margin} ${at}H${side - margin}M${at} ${margin}V${side - margin}`;
  });
  const lettering = (/** @type {number} */ line) => [
    h('text.coordinate', { x: centre(line), y: 10 }, squareName(line, 0)[0]),
    h('text.coordinate', { x: 10, y: centre(line) }, line + 1),
  ];
  return {
    width: side,
    height: side,
    words: t('board.discs', { black: held('X'), white: held('O') }),
    shapes: [
      h('rect.felt', { width: side, height: side, rx: 14 }),
      h('path.grid', { d: grid.join('') }),
      !scene.small && range(size).map(lettering),
      [...squares].map((mark, index) =>
        square(scene, name(index), mark, centre(index % size), centre(Math.floor(index / size))),
      ),
    ],
    buttons: scene.legal?.includes('pass') ? [{ move: 'pass', label: t('board.pass') }] : [],
    locate: (name) => ({ x: centre(squareAt(name)[0]), y: centre(squareAt(name)[1]) }),
  };
}

/** @param {Scene} scene @param {string} move @param {string} mark @param {number} cx @param {number} cy */
function square(scene, move, mark, cx, cy) {
  const area = { x: cx - CELL / 2 + 2, y: cy - CELL / 2 + 2, width: CELL - 4, height: CELL - 4, rx: 8 };
  return [
    mark !== '-' && h('circle.disc', { ...look(scene, move, mark), cx, cy, r: 19.5 }),
    scene.last?.move === move && h('circle.last-mark', { cx, cy, r: 5 }),
    moveTarget(scene, move, move, h('rect.reach', area), h('circle.spot', { cx, cy, r: 7 })),
    shareMark(scene, move, cx, cy, 24),
  ];
}

/** The discs that the last move turned flip one after another, outwards. @param {Scene} scene @param {string} square @param {string} mark */
function look({ last, small }, square, mark) {
  const [colour, before] = [mark === 'X' ? 'black' : 'white', last?.before?.split(' ')[0] ?? ''];
  const [column, row] = squareAt(square);
  const old = before[row * Math.sqrt(before.length) + column] ?? mark;
  if (!last || small || old === mark) return { class: colour };
  if (old === '-') return { class: [colour, 'placed'] };
  const [x, y] = squareAt(last.move);
  const style = { '--step': Math.max(Math.abs(column - x), Math.abs(row - y)) };
  return { key: `${square} ${mark}`, class: [colour, 'flipped'], style };
}
