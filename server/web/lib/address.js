// The query of the page's address. What a page shows follows from it, so Back and reload need no code of their own.

import { redraw } from './screen.js';
import { newKey } from './session.js';

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query `true` is a name alone. */

const RETRY_MS = 1000;

let query = new URLSearchParams(location.search);
/** @type {string} */
let entryKey = history.state?.key ?? newKey();
let retry = 0;
/** @type {(() => void)[]} */
const listeners = [];

addEventListener('popstate', () => {
  clearTimeout(retry);
  [query, entryKey] = [new URLSearchParams(location.search), history.state?.key ?? newKey()];
  announce();
});

export const address = {
  /** @param {string} name */
  has: (name) => query.has(name),
  /** @param {string} name */
  get: (name) => query.get(name),
  /** @param {string} name */
  number: (name) => (/^\d{1,16}$/.test(query.get(name) ?? '') ? Number(query.get(name)) : null),
  /** @param {string[]} names @returns {Query} */
  pick: (...names) => Object.fromEntries(names.map((name) => [name, query.get(name)])),

  /** A request's key that is the same after a reload, and new for each entry of the history. */
  key() {
    write('replaceState');
    return entryKey;
  },

  /** Opens another view, from which Back returns. @param {Query} next */
  go(next) {
    const wanted = toQuery(next);
    if (String(wanted) === String(query)) return;
    [query, entryKey] = [wanted, newKey()];
    write('pushState');
    scrollTo(0, 0);
    announce();
  },

  /** Opens another view in place of this one. @param {Query} next */
  replace(next) {
    query = toQuery(next);
    write('replaceState');
    announce();
  },

  /** Changes a part of this view. Null removes a name. @param {Query} changes */
  amend: (changes) => address.replace({ ...Object.fromEntries(query), ...changes }),

  /** @param {() => void} listener */
  onChange: (listener) => void listeners.push(listener),
};

/** @param {Query} values */
function toQuery(values) {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== undefined && value !== false);
  return new URLSearchParams(given.map(([name, value]) => [name, value === true ? '' : String(value)]));
}

/** @param {'pushState' | 'replaceState'} how */
function write(how) {
  const text = String(query).replace(/=(&|$)/g, '$1');
  clearTimeout(retry);
  try {
    history[how]({ key: entryKey }, '', location.pathname + (text && `?${text}`));
  } catch {
    // Safari and Firefox refuse a burst of changes, such as a slider makes.
    retry = setTimeout(() => write(how), RETRY_MS);
  }
}

function announce() {
  listeners.forEach((listener) => listener());
  redraw();
}
