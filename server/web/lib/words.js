// The visitor's language, and sentences and numbers in it.

import { LANGUAGES, STRINGS } from '../strings/table.js';
import { redraw } from './screen.js';
import { inBrowser } from './storage.js';

/** @typedef {keyof typeof STRINGS} Key */

const CODES = Object.keys(LANGUAGES);
const wishes = [inBrowser.get('language'), ...navigator.languages].map((wish) => wish?.slice(0, 2) ?? '');

export let language = wishes.find((wish) => CODES.includes(wish)) ?? CODES[0];
let formats = formatsOf(language);

/** @param {string} code */
export function setLanguage(code) {
  [language, formats] = [code, formatsOf(code)];
  inBrowser.set('language', code);
  redraw();
}

/** A string of the table. @param {Key} key @param {Record<string, string | number>} [values] */
export const t = (key, values) => phrase(STRINGS[key], values);

/**
 * A row's string in the visitor's language. `{n}` is a value, and `{n|one|other}` or `{n|one|few|other}`
 * the word that agrees with it.
 * @param {string[]} row @param {Record<string, string | number>} values
 */
export function phrase(row, values = {}) {
  return row[CODES.indexOf(language)].replace(/\{(\w+)\|?([^}]*)\}/g, (_, name, choices) => {
    const value = values[name];
    if (!choices) return typeof value === 'number' ? number(value) : value;
    const forms = choices.split('|');
    return forms[{ one: 0, few: 1 }[/** @type {'one'} */ (formats.plural.select(Number(value)))] ?? forms.length - 1];
  });
}

/**
 * The string for a word from the server, whose sets of words can grow.
 * @param {string} group @param {string} word @param {Record<string, string | number>} [values]
 */
export function known(group, word, values) {
  const key = `${group}.${word}`;
  return key in STRINGS ? t(/** @type {Key} */ (key), values) : null;
}

/** @param {number} value */
export const number = (value) => formats.number.format(value);
/** @param {number} fraction */
export const percent = (fraction) => formats.percent.format(fraction);
/** @param {number} value */
export const signed = (value) => (value < 0 ? '−' : '+') + number(Math.abs(value));
/** @param {string[]} choices */
export const oneOf = (choices) => new Intl.ListFormat(language, { type: 'disjunction' }).format(choices);

/** @param {string} code */
function formatsOf(code) {
  document.documentElement.lang = code;
  return {
    number: new Intl.NumberFormat(code),
    percent: new Intl.NumberFormat(code, { style: 'percent' }),
    plural: new Intl.PluralRules(code),
  };
}
