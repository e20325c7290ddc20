// Starts the page that the server has chosen for this address from `pages.json`.

import { loaded } from './lib/loading.js';
import { show } from './lib/screen.js';
import './lib/words.js';

const module = document.querySelector('meta[name=page]')?.getAttribute('content');
const [, room] = location.pathname.split('/').filter(Boolean).map(decoded);

// `old-browser.js` removes the page's place if it cannot run.
if (document.getElementById('page')) loaded(import(`./${module}`)).then((page) => show(page.default(room)));

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
