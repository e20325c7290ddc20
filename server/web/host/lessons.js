// The host's say over what the machine has learned: rewinding, resetting, undoing a visitor, exporting.

/** @import { Visit } from '../room/visit.js' */
import { button, field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { download, roomPath, roomTitle } from '../lib/links.js';
import { confirmed, notify } from '../lib/notices.js';
import { inBrowser } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { command } from './pace.js';

/** @param {Visit} visit */
export function lessons(visit) {
  const { summary, trainers } = visit.machine;
  const reset = async () => (await confirmed(t('host.resetSure'), t('host.reset'))) && revise(visit, 'reset');
  const lesson = field(t('host.rewindTo'), { name: 'n', type: 'number', min: 0, max: summary.games, required: true });
  const archive = inBrowser.get(`archive:${visit.roomName}`);
  return [
    form('inline', ({ n }) => rewind(visit, Number(n)), lesson, h('button', {}, t('host.rewind'))),
    h(
      'ul.list',
      {},
      trainers.map((trainer) => trainerLine(visit, trainer)),
    ),
    h(
      'div.row',
      {},
      button(t('host.export'), () => exportLessons(visit)),
      button(t('host.reset'), reset, { class: 'danger' }),
    ),
    archive && h('p', {}, h('a', { href: roomPath(archive) }, t('host.archive'))),
  ];
}

/** Changes the machine, and notes where the old one is kept. @param {Visit} visit @param {string} action @param {object} [fields] */
async function revise(visit, action, fields) {
  const reply = await command(visit, action, fields);
  if (!reply) return;
  inBrowser.set(`archive:${visit.roomName}`, reply.archived.archive);
  notify(t('host.revised', { n: reply.archived.machine.games }));
}

/** @param {Visit} visit @param {number} lesson */
export const rewind = async (visit, lesson) =>
  (await confirmed(t('host.rewindSure', { n: lesson }), t('host.rewind'))) && revise(visit, 'rewind', { lesson });

/** @param {Visit} visit @param {Wire.Trainer} trainer */
function trainerLine(visit, { visitor, name, lessons }) {
  const undo = async () =>
    (await confirmed(t('host.undoSure', { name }), t('host.undo'))) && revise(visit, 'undo_visitor', { visitor });
  return h(
    'li',
    { key: visitor },
    h('span', {}, h('bdi', {}, name), h('small.below', {}, t('lessons', { n: lessons }))),
    button(t('host.undo'), undo, { class: 'quiet' }),
  );
}

/** @param {Visit} visit */
async function exportLessons(visit) {
  const pages = [];
  /** @type {number | null} */
  let after = null;
  do {
    /** @type {Wire.Reply | null} */
    const reply = await command(visit, 'export_lessons', { after });
    if (!reply) return;
    pages.push(reply.csv.text);
    after = reply.csv.next;
  } while (after !== null);
  download(`${roomTitle(visit.room.name)}-lessons.csv`, new Blob(pages, { type: 'text/csv' }));
}
