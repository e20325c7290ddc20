import { redraw } from './screen.js';
import { Refusal } from './session.js';

/**
 * Wraps a reading of the server so that it runs one at a time, with a pause between. The last call is never lost.
 * A refusal leaves what is on the screen as it is.
 * @param {number} pauseMs @param {() => Promise<unknown>} read
 */
export function throttled(pauseMs, read) {
  let [isBusy, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    while (isWanted) {
      isWanted = false;
      await read().catch(unlessRefused);
      redraw();
      await pause(pauseMs);
    }
    isBusy = false;
  };
}

/** @param {number} durationMs */
export const pause = (durationMs) => new Promise((resolve) => setTimeout(resolve, durationMs));

/** @param {unknown} why */
export function unlessRefused(why) {
  if (!(why instanceof Refusal)) throw why;
  return null;
}

/**
 * For a view of what must be asked of the server. It gives the latest answer to a question, or undefined before the
 * first, and asks again whenever the revision differs.
 * @template T @param {number} pauseMs The least time between two readings.
 */
export function reading(pauseMs) {
  /** @type {{question: string, revision: number, read: () => Promise<T>} | null} */
  let wanted = null;
  /** @type {{question: string, answer: T} | null} */
  let latest = null;
  const refresh = throttled(pauseMs, async () => {
    if (wanted) latest = { question: wanted.question, answer: await wanted.read() };
  });
  return (/** @type {string} */ question, /** @type {number} */ revision, /** @type {() => Promise<T>} */ read) => {
    if (wanted?.question !== question || wanted.revision !== revision) {
      wanted = { question, revision, read };
      refresh();
    }
    return latest?.question === question ? latest.answer : undefined;
  };
}
