import { loaded } from './loading.js';
import { notify } from './notices.js';
import { redraw } from './screen.js';
import { t } from './words.js';

/**
 * A module that is fetched when a view first asks for it. It is null until it has come, and then the screen is drawn again.
 * @template T @param {() => Promise<T>} importer @returns {() => T | null}
 */
export function lazy(importer) {
  /** @type {T | null} */
  let module = null;
  let isAsked = false;
  const keep = (/** @type {T} */ arrived) => {
    module = arrived;
    redraw();
  };
  return () => {
    if (!isAsked) loaded(importer()).then(keep, () => notify(t('notLoaded')));
    isAsked = true;
    return module;
  };
}
