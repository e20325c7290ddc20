// A search's tree as the steps that a person would take through it.

/**
 * @typedef {object} Step
 * @property {'enter' | 'leaf' | 'pass' | 'cut' | 'end'} kind
 * @property {number} node The one that the search is at after this step.
 * @property {number[]} reveals The nodes that come into view.
 * @property {number | null} value That node's value so far.
 * @property {number} [from] The node whose value was passed up, or at the end the best move's.
 */

/** For each node, the nodes below it. @param {Wire.TreeNode[]} nodes */
export function childrenOf(nodes) {
  const children = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach(({ parent }, index) => parent !== null && children[parent].push(index));
  return children;
}

/** @param {Wire.TreeNode[]} nodes */
export function stepsOf(nodes) {
  const children = childrenOf(nodes);
  /** @type {Step[]} */
  const steps = [];
  const visit = (/** @type {number} */ node) => {
    const isLeaf = children[node].length === 0;
    let value = isLeaf ? nodes[node].value : null;
    steps.push({ kind: isLeaf ? 'leaf' : 'enter', node, reveals: [node], value });
    for (const child of children[node]) {
      const found = nodes[child].value;
      if (found === null) continue;
      visit(child);
      value = (nodes[node].maximises ? Math.max : Math.min)(value ?? found, found);
      steps.push({ kind: 'pass', node, reveals: [], value, from: child });
    }
    const cut = children[node].filter((child) => nodes[child].value === null);
    if (cut.length > 0) steps.push({ kind: 'cut', node, reveals: cut, value });
  };
  visit(0);
  const { value } = nodes[0];
  const from = children[0].find((child) => nodes[child].value === value);
  return from === undefined ? steps : steps.concat({ kind: 'end', node: 0, reveals: [], value, from });
}
