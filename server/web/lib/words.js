// The visitor's language, and sentences and numbers in it. Only that language's strings are fetched.

import { need } from './loading.js';
import { redraw } from './screen.js';
import { inBrowser } from './storage.js';

/** @typedef {keyof typeof import('../strings/en.js').default} Key */
/** @typedef {Record<string, string | number>} Values */
/**
 * @template Table
 * @typedef {(key: keyof Table & string, values?: Values) => string} Translate
 */

export const LANGUAGES = { en: 'English', fr: 'Français', ro: 'Română' };

const wishes = [inBrowser.get('language'), ...navigator.languages].map((wish) => wish?.slice(0, 2) ?? '');

export let language = wishes.find((wish) => wish in LANGUAGES) ?? 'en';
let formats = formatsOf(language);
/** The strings in use, by their folder. @type {Map<string, Record<string, string>>} */
const tables = new Map();

/** @param {string} folder @param {string} code @returns {Promise<Record<string, string>>} */
const fetchTable = async (folder, code) => (await import(`../${folder}/${code}.js`)).default;

/**
 * Fetches the strings of a folder that has a file for each language.
 * @param {string} folder From the root of the page's folder. @returns {Translate<any>}
 */
export function useStrings(folder) {
  tables.set(folder, {});
  need(fetchTable(folder, language).then((table) => tables.set(folder, table)));
  return (key, values) => fill(tables.get(folder)?.[key] ?? key, values);
}

/** @type {(key: Key, values?: Values) => string} */
export const t = useStrings('strings');

/** @param {string} code */
export async function setLanguage(code) {
  const folders = [...tables.keys()];
  inBrowser.set('language', code);
  const fetched = await Promise.all(folders.map((folder) => fetchTable(folder, code)));
  if (inBrowser.get('language') !== code) return;
  folders.forEach((folder, index) => tables.set(folder, fetched[index]));
  [language, formats] = [code, formatsOf(code)];
  redraw();
}

/**
 * `{n}` is a value, and `{n|one|other}` or `{n|one|few|other}` the word that agrees with it.
 * @param {string} text @param {Values} values
 */
function fill(text, values = {}) {
  return text.replace(/\{(\w+)\|?([^}]*)\}/g, (_, name, choices) => {
    const value = values[name];
    if (!choices) return typeof value === 'number' ? number(value) : value;
    const forms = choices.split('|');
    return forms[{ one: 0, few: 1 }[/** @type {'one'} */ (formats.plural.select(Number(value)))] ?? forms.length - 1];
  });
}

/**
 * The string for a word from the server, whose sets of words can grow.
 * @param {string} group @param {string} word @param {Values} [values]
 */
export function known(group, word, values) {
  const text = tables.get('strings')?.[`${group}.${word}`];
  return text === undefined ? null : fill(text, values);
}

/** @param {number} value */
export const number = (value) => formats.number.format(value);
/** @param {number} fraction */
export const percent = (fraction) => formats.percent.format(fraction);
/** @param {number} value */
export const signed = (value) => (value < 0 ? '−' : '+') + number(Math.abs(value));
/** @param {string[]} choices */
export const oneOf = (choices) => new Intl.ListFormat(language, { type: 'disjunction' }).format(choices);

/** A length of time in its two largest units, as in "2 days 5 hours". @param {number} ms @param {'long' | 'narrow'} unitDisplay */
export function duration(ms, unitDisplay = 'long') {
  const seconds = Math.ceil(ms / 1000);
  const counts = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = ['day', 'hour', 'minute', 'second'].map((unit, index) => ({ unit, count: counts[index] }));
  const largest = counts.findIndex(Boolean);
  return parts
    .slice(largest)
    .filter(({ count }, index) => index === 0 || (index === 1 && count > 0))
    .map(({ unit, count }) => count.toLocaleString(language, { style: 'unit', unit, unitDisplay }))
    .join(' ');
}

/** @param {string} code */
function formatsOf(code) {
  document.documentElement.lang = code;
  return {
    number: new Intl.NumberFormat(code),
    percent: new Intl.NumberFormat(code, { style: 'percent' }),
    plural: new Intl.PluralRules(code),
  };
}
