// The one view on the screen, drawn again at most once a frame.

/** @import { Child, View } from './dom.js' */
import { flatten, patch } from './dom.js';

/** @type {() => Child} */
let view = () => null;
/** @type {View[]} */
let drawn = [];
/** @type {(() => void)[]} */
let afterwards = [];
let isDue = false;

/** @param {() => Child} page */
export function show(page) {
  view = page;
  redraw();
}

/** @param {() => void} [then] Runs once the document is up to date. */
export function redraw(then) {
  if (then) afterwards.push(then);
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

/** Moves the keyboard to an element that the next drawing brings. @param {string} selector */
export function focusSoon(selector) {
  redraw(() => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus({ preventScroll: true }));
}

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

function draw() {
  isDue = false;
  const [before, waiting] = [drawn, afterwards];
  [drawn, afterwards] = [flatten([view()]), []];
  patch(/** @type {Element} */ (document.getElementById('page')), before, drawn);
  waiting.forEach((then) => then());
}
