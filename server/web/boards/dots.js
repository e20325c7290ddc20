// Dots and Boxes. A box shows its owner by shape as well as by colour.

/** @import { Drawing, Scene } from './parts.js' */
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { moveTarget, range, shareMark, squareAt, squareName } from './parts.js';

/** @typedef {{move: string, x: number, y: number, dx: number, dy: number, isDrawn: boolean}} Line */

const CELL = 90;
const MARGIN = 44;
/** @param {number} line */
const at = (line) => MARGIN + line * CELL;

/** @param {Scene} scene @returns {Drawing} */
export function dots(scene) {
  const [across, down, boxes] = scene.position.split(' ').map((grid) => grid.split('/'));
  const [rows, columns] = [boxes.length, boxes[0].length];
  const [width, height] = [at(columns) + MARGIN, at(rows) + MARGIN];
  const lines = [...linesOf(across, 1, 0), ...linesOf(down, 0, 1)].sort((a, b) => a.y - b.y || a.x - b.x);
  const drawn = lines.flatMap((line) => (line.isDrawn ? line.move : []));
  return {
    width,
    height,
    words: t('board.lines', { lines: drawn.join(', ') || '0' }),
    shapes: [
      h('rect.paper', { x: 1, y: 1, width: width - 2, height: height - 2, rx: 16 }),
      boxes.map((owners, row) => [...owners].map((owner, column) => owner !== '-' && box(owner, column, row))),
      lines.map((line) => stroke(scene, line)),
      range(rows + 1).map((row) => range(columns + 1).map((x) => h('circle.dot', { cx: at(x), cy: at(row), r: 8 }))),
      !scene.small && [
        range(columns + 1).map((x) => h('text.coordinate', { x: at(x), y: 18 }, squareName(x, 0)[0])),
        range(rows + 1).map((y) => h('text.coordinate', { x: 18, y: at(y) }, y + 1)),
      ],
      lines.map(({ move, x, y }) => shareMark(scene, move, x, y, 27)),
    ],
    locate: (name) =>
      lines.find(({ move }) => move === name) ?? { x: at(squareAt(name)[0] + 0.5), y: at(squareAt(name)[1] + 0.5) },
  };
}

/** @param {string[]} grid @param {number} dx @param {number} dy @returns {Line[]} */
const linesOf = (grid, dx, dy) =>
  grid.flatMap((marks, row) =>
    [...marks].map((mark, column) => ({
      move: `${squareName(column, row)}-${squareName(column + dx, row + dy)}`,
      x: at(column + dx / 2),
      y: at(row + dy / 2),
      dx,
      dy,
      isDrawn: mark === '1',
    })),
  );

/** @param {Scene} scene @param {Line} line */
function stroke(scene, { move, x, y, dx, dy, isDrawn }) {
  const half = CELL / 2;
  const d = `M${x - dx * half} ${y - dy * half}l${dx * CELL} ${dy * CELL}`;
  if (isDrawn) return h('path.line', { d, class: scene.last?.move === move && 'last' });
  // The diamonds tile the board, so a finger always meets the nearest line.
  const diamond = `M${x - half} ${y}L${x} ${y - half}L${x + half} ${y}L${x} ${y + half}z`;
  return moveTarget(scene, move, move, h('path.reach.unseen', { d: diamond }), h('path.gap', { d }));
}

/** @param {string} owner @param {number} column @param {number} row */
function box(owner, column, row) {
  const [x, y] = [at(column + 0.5), at(row + 0.5)];
  return h(
    'g.box',
    { class: `seat-${owner}` },
    h('rect', { x: at(column), y: at(row), width: CELL, height: CELL }),
    owner === '0' ? h('circle', { cx: x, cy: y, r: 16 }) : h('path', { d: `M${x} ${y - 20}l20 20-20 20-20-20z` }),
  );
}
