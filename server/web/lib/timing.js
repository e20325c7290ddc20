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
