// Any game from a rules file.

/** @import { Drawing, Scene } from '../parts.js' */
/** @import { Layout, Route, Square } from './layout.js' */
import { h } from '../../lib/dom.js';
import { t } from '../../lib/words.js';
import { target } from '../parts.js';
import { Choosing, instruction } from './choosing.js';
import { CELL, around, layOut, routeOf, rowsOf, through } from './layout.js';
import { marks } from './marks.js';
import { materialOf, piece, sideOf } from './pieces.js';

const KINDS = /** @type {const} */ ({ X: 'piece.first', O: 'piece.second', '*': 'piece.stone', '!': 'piece.poison' });

/** @param {Scene} scene @param {Wire.BoardFacts} facts @returns {Drawing} */
export function grid(scene, facts) {
  const isTurned = scene.seat === 1 && facts.look === 'pawns' && !facts.falls;
  const margin = scene.small ? 6 : 6 + 2.5 * Math.max(3, rowsOf(scene.position)[0].length);
  const layout = layOut(facts, scene.position, { margin, isTurned });
  const { width, height } = layout;
  const [squares, material] = [[...layout.squares.values()], materialOf(facts)];
  const route = (/** @type {string} */ move) => routeOf(facts, layout, move);
  const choosing = new Choosing(scene, facts, layout);
  const deciding = (scene.deciding ?? []).flatMap((name) => layout.squares.get(name) ?? []);
  return {
    width,
    height,
    words: inWords(squares),
    shapes: h(
      'g',
      { class: `on-${material}` },
      h('rect.base', { x: 1, y: 1, width: width - 2, height: height - 2, rx: scene.small ? 10 : 14 }),
      squares.map((square) => ground(facts, layout, square)),
      !scene.small && lettering(facts, layout),
      h('g', {}, traces(scene, facts, layout)),
      facts.look === 'tiles' && scene.moves?.map((move) => joint(route(move))),
      h('g', {}, pieces(scene, facts, layout, choosing)),
      deciding.map(({ x, y }) => h('circle.deciding', { cx: x, cy: y, r: 27 })),
      h('g', {}, targets(scene, facts, layout, choosing)),
      marks(scene, route),
    ),
    buttons: choosing.buttons,
    instruction: instruction(facts, scene.spec.start?.legal ?? []),
    moveOfKey: facts.falls ? (key) => choosing.moveInColumn(key) : undefined,
    locate: (name) => layout.squares.get(name),
  };
}

/** @param {Square[]} squares */
function inWords(squares) {
  const sentences = Object.entries(KINDS).flatMap(([kind, key]) => {
    const names = squares.flatMap(({ mark, name }) => (mark === kind ? name : []));
    return names.length > 0 ? t(key, { squares: names.join(' ') }) : [];
  });
  return sentences.join(' ') || t('board.empty');
}

/** An empty square. @param {Wire.BoardFacts} facts @param {Layout} layout @param {Square} square */
function ground(facts, { rowHeight }, square) {
  const { x, y, row, column } = square;
  const material = materialOf(facts);
  if (material === 'sticks') return h('rect.square', around(square, 10, rowHeight - 14, 5));
  if (material === 'rack' || facts.triangular)
    return h('circle.square', { cx: x, cy: y, r: material === 'pegboard' ? 17 : material === 'rack' ? 24 : 28 });
  if (material !== 'chequers') return h('rect.square', around(square, CELL - 4, CELL - 4, 7));
  return h('rect.square', { ...around(square, CELL, CELL, 0), class: (row + column) % 2 === 1 && 'dark' });
}

/** Letters and numbers round the edge. A triangle's columns slant, so its squares bear their names. @param {Wire.BoardFacts} facts @param {Layout} layout */
function lettering({ triangular }, { squares, margin }) {
  if (triangular) return null;
  const letters = new Map([...squares.values()].map(({ name, x }) => [name[0], { x, y: margin / 2 + 1 }]));
  const numbers = new Map([...squares.values()].map(({ name, y }) => [name.slice(1), { x: margin / 2 + 1, y }]));
  return [...letters, ...numbers].map(([text, place]) =>
    h('text.letter', { ...place, 'font-size': margin * 0.62 }, text),
  );
}

/** The squares that the last move changed, and the pieces that it took. @param {Scene} scene @param {Wire.BoardFacts} facts @param {Layout} layout */
function traces({ last }, facts, layout) {
  if (!last?.before) return null;
  const before = rowsOf(last.before);
  const { squares: ends, travels } = routeOf(facts, layout, last.move);
  return [...layout.squares.values()].map((square) => {
    const was = before[square.row][square.column];
    if (was === square.mark) return null;
    const isTaken = square.mark === '.' && !(travels && square === ends[0]);
    if (isTaken) return placed(square, piece(facts.look, was, { class: 'taken' }));
    const rounding =
      facts.triangular || materialOf(facts) === 'rack' ? CELL / 2 : materialOf(facts) === 'chequers' ? 0 : 7;
    return h('rect.changed', { key: square.name, ...around(square, CELL - 2, CELL - 2, rounding) });
  });
}

/** @param {Scene} scene @param {Wire.BoardFacts} facts @param {Layout} layout @param {Choosing} choosing */
function pieces({ last, small }, facts, layout, { picked, cleared }) {
  const { squares: ends = [], travels = false } = last ? routeOf(facts, layout, last.move) : {};
  const one = (/** @type {Square} */ square) => {
    const hasArrived = square === ends.at(-1) && (travels || facts.falls);
    const from = travels ? ends[0] : { x: square.x, y: 0 };
    const style = hasArrived ? { '--from': `${from.x - square.x}px, ${from.y - square.y}px` } : undefined;
    const state = cleared.includes(square) ? 'doomed' : picked.includes(square) && 'lifted';
    const name =
      facts.triangular &&
      !small &&
      (square.mark === '.' || facts.look !== 'crosses') &&
      h('text.name', {}, square.name);
    const arrival = hasArrived && (travels ? 'slid' : 'dropped');
    return placed(
      square,
      square.mark !== '.' && piece(facts.look, square.mark, { class: [state, arrival], style }),
      name,
    );
  };
  // The piece that moves passes over the others.
  const squares = [...layout.squares.values()].filter((square) => square !== ends.at(-1));
  return [...squares, ...ends.slice(-1)].map(one);
}

/** @param {Square} square @param {import('../../lib/dom.js').Child[]} shapes */
const placed = ({ name, mark, x, y }, ...shapes) =>
  h('g', { key: name + mark, transform: `translate(${x} ${y})`, 'data-square': name }, shapes);

/** Joins the tiles that were laid together, as the halves of a domino. @param {Route} route */
function joint({ squares, travels }) {
  const [{ mark }] = squares;
  if (travels || squares.length < 2 || mark === '.' || squares.some((square) => square.mark !== mark)) return null;
  const pairs = squares.flatMap((a, index) => squares.slice(index + 1).map((b) => [a, b]));
  const neighbours = pairs.filter(([a, b]) => Math.hypot(a.x - b.x, a.y - b.y) < CELL + 1);
  return h('path.joint', { class: sideOf(mark), d: neighbours.map(through).join('') });
}

/** @param {Scene} scene @param {Wire.BoardFacts} facts @param {Layout} layout @param {Choosing} choosing */
function targets({ position }, facts, { squares, rowHeight, height }, choosing) {
  const { starts, nexts, picked } = choosing;
  const mover = position.split(' ')[1];
  return [...squares.values()].map((square) => {
    const { name, x, y, mark } = square;
    const isNext = nexts.has(square);
    if (!isNext && !starts.has(square)) return null;
    const isColumn = facts.falls && [...starts].every((other) => other === square || other.x !== x);
    const reach = isColumn ? around({ x, y: height / 2 }, CELL, height - 8, 12) : around(square, CELL, rowHeight, 8);
    const isPicked = picked.includes(square);
    const props = {
      class: [isNext && 'next', isPicked && 'picked'],
      'aria-pressed': isPicked,
      ...choosing.preview(square),
    };
    return target(
      { id: `at ${name}`, label: name, press: () => choosing.press(square) },
      [
        h('rect.reach', reach),
        mark === '.' &&
          picked.length + facts.travelling.length === 0 &&
          placed(square, piece(facts.look, mover, { class: 'ghost' })),
        mark === '.' && isPicked && placed(square, piece(facts.look, mover, { class: 'begun' })),
        isNext && h('circle.landing', { cx: x, cy: y, r: mark === '.' ? 10 : 27, class: mark !== '.' && 'capture' }),
        !isNext && mark !== '.' && !choosing.clears && h('circle.movable', { cx: x, cy: y, r: 27 }),
      ],
      props,
    );
  });
}
