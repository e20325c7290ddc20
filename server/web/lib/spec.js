// What a game's spec says of its board and its name. The rules themselves stay on the server.

import { known, oneOf, t } from './words.js';

/**
 * @typedef {object} Spec
 * @property {string} text
 * @property {string} name For a game from a file, `rules` or `graph`, and in a list of rooms `file`.
 * @property {string} size
 * @property {Record<string, string>} options
 * @property {Wire.GameFacts} [facts] What the server has said of the game.
 * @property {Wire.GameState} [start]
 */
/** @typedef {{seat: number, move: string, effects?: Wire.MoveEffect[], before?: string}} Played `before` is a position. */

/** The games with a picture of their own. */
const BUILT_IN = ['sticks', 'takeaway', 'inverted', 'kalah', 'bohnenspiel', 'reversi', 'dots', 'pegs'];
/** The rules files that come with the server. */
export const SHIPPED =
  'tictactoe hexapawn nim connect4 chomp breakthrough clobber domineering fox knights triangle'.split(' ');
/** From the simplest on. */
export const GAMES = [...new Set(['sticks', 'tictactoe', 'hexapawn', 'nim', 'connect4', ...BUILT_IN, ...SHIPPED])];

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
  const amounts = new Set((options.take ?? options.steps ?? usual.amounts).split('/').map(Number));
  return { size: Number(size || options.limit || usual.size), amounts: [...amounts].sort((a, b) => a - b).map(String) };
}

/** Whether the server must describe the game before even its start can be drawn. @param {Spec} spec */
export const needsFacts = (spec) => !BUILT_IN.includes(spec.text);
/** Whether it is the game of a rules file or a graph. @param {Spec} spec */
export const isWritten = ({ facts }) => Boolean(facts?.board ?? facts?.graph);
/** @param {Spec} spec */
export const isSolitary = (spec) => spec.name === 'pegs' || spec.facts?.seats === 1;
/** @param {Spec} spec */
export const hasScore = (spec) => !counting(spec) && !isSolitary(spec) && spec.facts?.has_points !== false;
/** @param {Spec} spec */
export const gameName = ({ name, text, facts }) =>
  known('game', name) ?? facts?.title ?? (name === 'file' ? text.slice('file:'.length) : name);

/** The game's name with whatever sets this variant apart. @param {Spec} spec */
export function gameTitle(spec) {
  const variant = GAMES.includes(spec.name) && spec.text !== spec.name ? variantOf(spec) : [];
  return variant.length > 0 ? `${gameName(spec)} (${variant.join(', ')})` : gameName(spec);
}

/** @param {Spec} spec */
function variantOf(spec) {
  const { name, size, options } = spec;
  const [first, second] = size.split('x').map(Number);
  const plainSize = size.replace('x', '×').replaceAll('/', ', ');
  const sizes = size ? [known('size', name, { n: first, seeds: second }) ?? plainSize] : [];
  const option = (/** @type {[string, string]} */ [key, value]) => {
    const amounts = oneOf(counting(spec)?.amounts ?? []);
    const values = { n: Number(value), amounts, holes: value.replaceAll('/', ', ') };
    return known('option', key, values) ?? (value ? `${key} ${value}` : key);
  };
  return [...sizes, ...Object.entries(options).map(option)];
}

/** @param {Spec} spec */
export function rulesOf(spec) {
  const [count, { name, options, facts, start }] = [counting(spec), spec];
  const ending = (/** @type {boolean} */ isMisere) => t(isMisere ? 'rules.lastLoses' : 'rules.lastWins');
  if (count) {
    const values = { n: count.size, amounts: oneOf(count.amounts) };
    return name === 'inverted'
      ? t('rules.inverted', values)
      : `${t('rules.sticks', values)} ${ending('misere' in options)}`;
  }
  if (name === 'nim') return `${t('rules.nim')} ${ending('misere' in options)}`;
  if (facts?.graph)
    return t(facts.graph.misere ? 'rules.graphMisere' : 'rules.graphUsual', { name: start?.position ?? '' });
  const own = known('rules', name, { n: Number(options.skips ?? 2) });
  // How a move is typed matters only in a terminal.
  if (!own) return facts?.rules.replace(/ A move is written [^.]*\.$/, '') ?? '';
  const notes = [options.capture === 'empty' && t('rules.captureEmpty'), 'misere' in options && t('rules.misere')];
  return [own, ...notes].filter(Boolean).join(' ');
}

/** A move and what it did, as sentences. @param {Spec} spec @param {string} name @param {Played} played */
export function narrate(spec, name, { move, effects = [] }) {
  if (spec.facts?.graph) return t(spec.facts.graph.names_targets ? 'moved.token' : 'moved.other', { name, move });
  const kind = { takeaway: 'sticks', bohnenspiel: 'kalah' }[spec.name] ?? spec.name;
  const values = { name, move, n: Number(move) };
  const deeds = counting(spec)
    ? []
    : effects.flatMap(({ kind, count }) => known('effect', kind, { n: count ?? 0 }) ?? []);
  return [known('moved', move, values) ?? known('moved', kind, values) ?? t('moved.other', values), ...deeds].join(' ');
}
