// The heap of sticks, and the track of totals.

/** @import { Drawing, Scene } from './parts.js' */
import { h } from '../lib/dom.js';
import { counting } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { range } from './parts.js';

const MOST_STICKS = 100;
const MOST_CELLS = 50;

/** @param {Scene} scene @returns {Drawing} */
export function sticks({ spec, position, small }) {
  const left = parseInt(position);
  const { size = left, amounts = [] } = counting(spec) ?? {};
  const shown = Math.min(size, MOST_STICKS);
  const rows = Math.ceil(shown / (shown > 39 ? 25 : 13));
  const columns = Math.ceil(shown / rows);
  const width = Math.max(columns * 36 + 56, 344);
  const height = rows * 124 + (small ? 36 : 66);
  const stick = (/** @type {number} */ index) => {
    const x = width / 2 + ((index % columns) - (columns - 1) / 2) * 36;
    const y = 26 + Math.floor(index / columns) * 124;
    return h(
      'g',
      { transform: `translate(${x} ${y}) rotate(${((index * 7) % 5) - 2} 0 54)` },
      h(
        'g.stick',
        { class: index >= left && 'taken' },
        h('rect', { x: -5, y: 8, width: 10, height: 100, rx: 2.5 }),
        h('ellipse', { cy: 11, rx: 8, ry: 12 }),
      ),
    );
  };
  const words = t('board.sticks', { n: left });
  return {
    width,
    height,
    words,
    shapes: [
      h('rect.felt', { width, height, rx: 16 }),
      range(shown).map(stick),
      !small && h('text.on-felt', { x: width / 2, y: height - 25, 'font-size': width / 22 }, words),
    ],
    buttons: amounts.map((move) => ({ move, label: t('board.take', { move }) })),
  };
}

/** @param {Scene} scene @returns {Drawing} */
export function totals({ spec, position, small }) {
  const total = parseInt(position);
  const { size = 0, amounts = [] } = counting(spec) ?? {};
  const cells = Math.min(size + 2, MOST_CELLS);
  const first = Math.max(0, Math.min(total - (total % 10) - 10, size + 2 - cells));
  const columns = cells > 45 ? 10 : Math.max(7, Math.ceil(cells / 5));
  const [width, height] = [columns * 44 + 24, Math.ceil(cells / columns) * 44 + 24];
  const cell = (/** @type {number} */ index) => {
    const value = first + index;
    const [x, y] = [34 + (index % columns) * 44, 34 + Math.floor(index / columns) * 44];
    const wins = value > size || (value >= 4 && Number.isInteger(Math.sqrt(value)));
    const isHere = value === Math.min(total, size + 1);
    return h(
      'g.total',
      { class: [wins && 'wins', isHere && 'here', value < total && !isHere && 'passed'] },
      h('rect', { x: x - 19, y: y - 19, width: 38, height: 38, rx: wins ? 5 : 19 }),
      (!small || isHere) && h('text', { x, y }, value > size ? `${value}+` : value),
    );
  };
  return {
    width,
    height,
    words: t('board.total', { n: total }),
    shapes: [h('rect.felt', { width, height, rx: 16 }), range(cells).map(cell)],
    buttons: amounts.map((move) => ({ move, label: t('board.add', { move }) })),
  };
}
