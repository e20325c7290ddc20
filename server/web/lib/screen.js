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
let timer = { id: 0, dueAt: Infinity };

addEventListener('visibilitychange', () => draw());

/** @param {() => Child} page */
export function show(page) {
  view = page;
  redraw();
}

/** @param {() => void} [then] Runs once the document is up to date. */
export function redraw(then) {
  if (then) afterwards.push(then);
  // A hidden tab gets no frames, but must still change its title and ring.
  if (!isDue) (document.hidden ? setTimeout : requestAnimationFrame)(draw);
  isDue = true;
}

/** For a view that changes with time. It holds until the next drawing. @param {number} delayMs */
export function redrawWithin(delayMs) {
  const dueAt = performance.now() + delayMs;
  if (dueAt >= timer.dueAt || document.hidden) return;
  clearTimeout(timer.id);
  timer = { id: setTimeout(() => redraw(), delayMs), dueAt };
}

/** Moves the keyboard to an element that the next drawing brings. @param {string} selector */
export function focusSoon(selector) {
  redraw(() => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus({ preventScroll: true }));
}

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

function draw() {
  isDue = false;
  clearTimeout(timer.id);
  timer.dueAt = Infinity;
  const [before, waiting] = [drawn, afterwards];
  [drawn, afterwards] = [flatten([view()]), []];
  patch(/** @type {Element} */ (document.getElementById('page')), before, drawn);
  waiting.forEach((then) => then());
}
