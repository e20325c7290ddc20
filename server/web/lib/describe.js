// Asking the server about a game, since the page knows no rules.

/** @import { Ask } from './session.js' */
/** @import { Spec } from './spec.js' */
import { redraw } from './screen.js';
import { readSpec } from './spec.js';
import { unlessRefused } from './timing.js';

/** @param {Ask} ask @param {Wire.GameQuestion} question */
export async function describe(ask, question) {
  const { problems, game, state } = (await ask({ describe_game: question })).game_description;
  /** @type {Spec | null} */
  const spec = game && state && { ...readSpec(game.spec), facts: game, start: state };
  return { problems, spec };
}

/** The state of a game after some moves. @param {Ask} ask @param {Spec} spec @param {string[]} moves */
export const stateAfter = async (ask, spec, moves, solve = false) =>
  (await ask({ describe_game: { game: spec.text, moves, solve } })).game_description.state;

/**
 * For a view that needs an answer from the server: null until it has come, and then the screen is drawn again.
 * @template T @param {number} most How many answers are kept.
 */
export function answers(most) {
  /** @type {Map<string | number, T | null>} */
  const kept = new Map();
  return (/** @type {string | number} */ key, /** @type {() => Promise<T | null>} */ read) => {
    if (kept.has(key)) return kept.get(key) ?? null;
    if (kept.size >= most) kept.delete([...kept.keys()][0]);
    kept.set(key, null);
    const keep = (/** @type {T | null} */ answer) => kept.has(key) && kept.set(key, answer) && redraw();
    read().catch(unlessRefused).then(keep);
    return null;
  };
}
