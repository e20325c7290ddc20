// What a game's spec says of its board and its name. The rules themselves stay on the server.

import { known, oneOf, t } from './words.js';

/** @typedef {{text: string, name: string, size: string, options: Record<string, string>}} Spec */

export const GAMES = ['sticks', 'takeaway', 'inverted', 'kalah', 'bohnenspiel', 'reversi', 'dots', 'pegs'];

/** @type {Record<string, {size: string, amounts: string}>} */
const COUNTING = {
  sticks: { size: '8', amounts: '1/2' },
  takeaway: { size: '16', amounts: '1/2/3/4' },
  inverted: { size: '40', amounts: '1/2/5' },
};

/** @param {string} text @returns {Spec} */
export function readSpec(text) {
  const [name, ...parts] = text.split(/[:,]/);
  const size = parts.find((part) => /^\d/.test(part)) ?? '';
  const pairs = parts.filter((part) => part !== size).map((part) => [...part.split('='), ''].slice(0, 2));
  return { text, name, size, options: Object.fromEntries(pairs) };
}

/** For a game of one heap or total: its size, and what a move may take or add. @param {Spec} spec */
export function counting({ name, size, options }) {
  const usual = COUNTING[name];
  if (!usual) return null;
  const amounts = (options.take ?? options.steps ?? usual.amounts).split('/').map(Number);
  return { size: Number(size || options.limit || usual.size), amounts: amounts.sort((a, b) => a - b).map(String) };
}

/** @param {Spec} spec */
export const isSolitary = (spec) => spec.name === 'pegs';
/** @param {Spec} spec */
export const hasScore = (spec) => !counting(spec) && !isSolitary(spec);
/** @param {Spec} spec */
export const gameName = (spec) => known('game', spec.name) ?? spec.name;

/** The game's name with whatever sets this variant apart. @param {Spec} spec */
export const gameTitle = (spec) => `${gameName(spec)} ${spec.text.slice(spec.name.length + 1)}`.trim();

/** @param {Spec} spec */
export function rulesOf(spec) {
  const count = counting(spec);
  if (!count) {
    const rules = known('rules', spec.name, { n: Number(spec.options.skips ?? 2) }) ?? '';
    return spec.options.capture === 'empty' ? `${rules} ${t('rules.captureEmpty')}` : rules;
  }
  const values = { n: count.size, amounts: oneOf(count.amounts) };
  if (spec.name === 'inverted') return t('rules.inverted', values);
  return `${t('rules.sticks', values)} ${t('misere' in spec.options ? 'rules.lastLoses' : 'rules.lastWins')}`;
}

/** A move as a sentence. @param {Spec} spec @param {string} name @param {string} move */
export function narrate(spec, name, move) {
  const kind = { takeaway: 'sticks', bohnenspiel: 'kalah' }[spec.name] ?? spec.name;
  const values = { name, move, n: Number(move) };
  return known('moved', move, values) ?? known('moved', kind, values) ?? t('moved.other', values);
}
