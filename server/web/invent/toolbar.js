// Starting from a shipped game, and opening and saving a file.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Draft } from './draft.js' */
import { button, select } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { download } from '../lib/links.js';
import { notify } from '../lib/notices.js';
import { SHIPPED, gameName, readSpec } from '../lib/spec.js';
import { MOST_BYTES } from './draft.js';
import { say } from './words.js';

const GRAPH = `digraph "Stepping stones" {
  bank -> {rock log}
  rock -> {log island}
  log -> island -> shore
}
`;

/** @param {Draft} draft */
export function toolbar(draft) {
  const games = SHIPPED.map((game) => /** @type {Choice} */ ([game, gameName(readSpec(game))]));
  const start = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget: menu }) => {
    if (menu.value === 'graph') draft.replace(GRAPH);
    else if (menu.value) draft.startFrom(menu.value);
    menu.value = '';
  };
  const choose = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    for (const file of input.files ?? []) open(draft, file);
    input.value = '';
  };
  return h(
    'div.toolbar',
    {},
    select([['', say('startFrom')], ...games, ['graph', say('graph')]], '', {
      'aria-label': say('startFrom'),
      onchange: start,
    }),
    h('label.button', {}, say('open'), h('input.unseen-text', { type: 'file', onchange: choose })),
    button(say('save'), () => save(draft)),
  );
}

/** @param {Draft} draft @param {File} file */
function open(draft, file) {
  if (file.size > 2 * MOST_BYTES) return notify(say('tooLong'));
  // Unlike `file.text()`, a reader heeds the mark of a UTF-16 file.
  const reader = new FileReader();
  reader.onload = () =>
    String(reader.result).includes('\0') ? notify(say('notText')) : draft.replace(String(reader.result));
  reader.onerror = () => notify(say('notText'));
  reader.readAsText(file);
}

/** @param {Draft} draft */
function save(draft) {
  const words = draft.spec?.facts?.title.toLowerCase().match(/[\p{Letter}\d]+/gu) ?? ['game'];
  download(`${words.join('-')}.txt`, new Blob([draft.text], { type: 'text/plain' }));
  draft.markSaved();
}
