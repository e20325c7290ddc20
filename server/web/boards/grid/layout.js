// The squares of a game from a rules file: what is on each, and where it is drawn.

/** @import { Point } from '../parts.js' */
import { squareName } from '../parts.js';

/** @typedef {Point & {name: string, mark: string, row: number, column: number}} Square */
/**
 * @typedef {object} Layout
 * @property {Map<string, Square>} squares By name, without the walls.
 * @property {number} width
 * @property {number} height
 * @property {number} rowHeight
 * @property {number} margin
 */
/** @typedef {{move: string, squares: Square[], travels: boolean}} Route Where a move happens. */

export const CELL = 60;

/** @param {string} position */
export const rowsOf = (position) => position.split(' ')[0].split('/');

/** @param {Wire.BoardFacts} facts @param {string} position @param {{margin: number, isTurned: boolean}} how @returns {Layout} */
export function layOut({ triangular, look }, position, { margin, isTurned }) {
  const rowHeight = triangular ? 52 : look === 'sticks' ? 84 : CELL;
  const sense = isTurned ? -1 : 1;
  const squares = rowsOf(position).flatMap((marks, row) =>
    [...marks].flatMap((mark, column) => {
      const [x, y] = [sense * CELL * (triangular ? column - row / 2 : column), sense * rowHeight * row];
      return mark === '#' ? [] : { name: squareName(column, row), mark, row, column, x, y };
    }),
  );
  const [xs, ys] = [squares.map(({ x }) => x), squares.map(({ y }) => y)];
  const [dx, dy] = [margin + CELL / 2 - Math.min(...xs), margin + rowHeight / 2 - Math.min(...ys)];
  return {
    squares: new Map(squares.map((square) => [square.name, { ...square, x: square.x + dx, y: square.y + dy }])),
    width: Math.max(...xs) + dx + CELL / 2 + margin,
    height: Math.max(...ys) + dy + rowHeight / 2 + margin,
    rowHeight,
    margin,
  };
}

/** @param {Wire.BoardFacts} facts @param {Layout} layout @param {string} move @returns {Route} */
export function routeOf({ travelling }, { squares }, move) {
  const names = move.split('=')[0].split('-');
  return { move, squares: names.flatMap((name) => squares.get(name) ?? []), travels: travelling.includes(move) };
}

/** The squares that some steps down and to the right lead to, and the first itself. @param {Layout} layout @param {Square} first @param {number[][]} steps */
export function reachedFrom({ squares }, first, steps) {
  const reached = new Set([first]);
  for (const { row, column } of reached) {
    for (const [down, right] of steps) {
      const next = squares.get(squareName(column + right, row + down));
      if (next) reached.add(next);
    }
  }
  return [...reached];
}

/** @param {Point} centre @param {number} width @param {number} height @param {number} rx */
export const around = ({ x, y }, width, height, rx) => ({ x: x - width / 2, y: y - height / 2, width, height, rx });

/** A path through some points. @param {Point[]} points */
export const through = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}l0 0`;
