// The tree as far as the steps have come. Nodes keep their places, so it grows without moving.

/** @import { Step } from './steps.js' */
import { h } from '../lib/dom.js';
import { signed } from '../lib/words.js';
import { childrenOf } from './steps.js';
import { say } from './words.js';

const ACROSS = 48;
const DOWN = 76;
const MARGIN = 26;

/** @param {number} value */
export const valueText = (value) => (value === 0 ? '0' : signed(value));

/** Leaves stand side by side, and any other node over the middle of its own. @param {Wire.TreeNode[]} nodes */
function layOut(nodes) {
  const children = childrenOf(nodes);
  const places = nodes.map(() => ({ x: 0, y: 0 }));
  let leaves = 0;
  /** @param {number} node @param {number} depth @returns {number} */
  const place = (node, depth) => {
    const below = children[node].map((child) => place(child, depth + 1));
    const x = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : MARGIN + ACROSS * leaves++;
    places[node] = { x, y: MARGIN + DOWN * depth };
    return x;
  };
  place(0, 0);
  return places;
}

/** @param {Wire.TreeNode[]} nodes @param {Step[]} steps Those taken so far. */
export function treeFigure(nodes, steps) {
  const places = layOut(nodes);
  const values = new Map(steps.map(({ node, value }) => [node, value]));
  /** For each node, the first below it that gave its value so far. */
  const sources = new Map();
  for (const { node, from, value } of steps) {
    if (from !== undefined && nodes[sources.get(node)]?.value !== value) sources.set(node, from);
  }
  const branch = (/** @type {number} */ index) => {
    const { parent, move, value } = nodes[index];
    if (parent === null) return null;
    const [from, to] = [places[parent], places[index]];
    return h(
      'g.branch',
      { key: index, class: [value === null && 'cut', sources.get(parent) === index && 'passed'] },
      h('path', { d: `M${from.x} ${from.y}V${from.y + 26}H${to.x}V${to.y}` }),
      h('text', { x: to.x, y: to.y - 31 }, move),
    );
  };
  const node = (/** @type {number} */ index) => {
    const [{ maximises, value: final }, { x, y }, value] = [nodes[index], places[index], values.get(index) ?? null];
    return h(
      'g.node',
      { key: index, class: [final === null && 'cut', index === steps[steps.length - 1].node && 'current'] },
      h('rect', { x: x - 21, y: y - 16, width: 42, height: 32, rx: maximises ? 2 : 16 }),
      h('text', { x, y }, final === null ? '×' : value === null ? '?' : valueText(value)),
    );
  };
  const shown = steps.flatMap(({ reveals }) => reveals);
  const [width, height] = /** @type {const} */ (['x', 'y']).map(
    (axis) => MARGIN + Math.max(...places.map((at) => at[axis])),
  );
  return h(
    'div.search-tree',
    { tabindex: 0, role: 'img', 'aria-label': say('title') },
    h('svg', { width, height }, h('g', {}, shown.map(branch)), h('g', {}, shown.map(node))),
  );
}
