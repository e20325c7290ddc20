// Views are functions from state to a tree of plain objects, and `patch` makes the document match the tree.
// Text only ever becomes a text node, so nothing that a visitor types can turn into markup.

/** @typedef {{tag: string, props: Props, children: View[], key: string, text?: string, node?: Node}} View */
/** @typedef {Record<string, any>} Props */
/** @typedef {View | string | number | false | null | undefined | Children} Child */
/** @typedef {{[index: number]: Child, length: number, flat: Function}} Children An array, in a form that may refer to itself. */

const SVG = 'http://www.w3.org/2000/svg';
const PROPERTIES = ['value', 'checked', 'selected'];

/**
 * @param {string} selector A tag with any classes, as in `button.primary`.
 * @param {Props} props Attributes, `on...` handlers, `style` as an object, and a `key` among siblings.
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const { key = '', ...rest } = props;
  rest.class = [...classes, props.class].flat().filter(Boolean).join(' ') || null;
  return { tag, props: rest, children: flatten(children), key: key === '' ? '' : `#${key}` };
}

/**
 * Brings the children of `parent` from `before` to `after`. Nodes are kept where they can be, and so is the focus.
 * @param {Element} parent @param {View[]} before @param {View[]} after
 */
export function patch(parent, before, after) {
  const wanted = new Set(after.map(identity));
  const kept = new Map();
  for (const view of before) {
    if (wanted.has(identity(view)) && !kept.has(identity(view))) kept.set(identity(view), view);
    else if (view.node) parent.removeChild(view.node);
  }
  let next = parent.firstChild;
  for (const view of after) {
    const node = update(view, kept.get(identity(view)), parent);
    kept.delete(identity(view));
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** A child without a key is known by its place, counting the gaps. @param {Child[]} children @returns {View[]} */
export function flatten(children, path = '') {
  return children.flatMap((child, index) => {
    const place = `${path}.${index}`;
    if (child === null || child === undefined || child === false) return [];
    if (Array.isArray(child)) return flatten(child, place);
    if (typeof child !== 'object') return [{ tag: '', props: {}, children: [], key: place, text: String(child) }];
    const view = /** @type {View} */ (child);
    return [{ ...view, key: view.key || place }];
  });
}

/** @param {View} view */
const identity = (view) => view.key + view.tag;

/** @param {View} view @param {View | undefined} old @param {Element} parent @returns {Node} */
function update(view, old, parent) {
  if (view.text !== undefined) {
    view.node = old?.node ?? document.createTextNode(view.text);
    if (old && old.text !== view.text) view.node.nodeValue = view.text;
    return view.node;
  }
  const isSvg = view.tag === 'svg' || parent.namespaceURI === SVG;
  const element = /** @type {HTMLElement} */ (
    old?.node ?? (isSvg ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag))
  );
  for (const name of Object.keys({ ...old?.props, ...view.props })) {
    if (view.props[name] !== old?.props[name]) setProp(element, name, view.props[name]);
  }
  patch(element, old?.children ?? [], view.children);
  view.node = element;
  return element;
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name === 'style') {
    for (const [property, setting] of Object.entries(value ?? {})) element.style.setProperty(property, setting);
  } else if (name.startsWith('on') || PROPERTIES.includes(name)) {
    Object.assign(element, { [name]: value ?? null });
  } else if (value === null || value === undefined || (value === false && !name.startsWith('aria-'))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}
