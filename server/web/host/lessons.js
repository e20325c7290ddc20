// The host's say over what the machine has learned: rewinding, resetting, exporting, printing.

/** @import { Visit } from '../room/visit.js' */
import { button, field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { confirmed, notify } from '../lib/notices.js';
import { inBrowser } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { exportLessons } from './csv.js';
import { command } from './pace.js';
import { say } from './words.js';

/** @param {Visit} visit */
export function lessons(visit) {
  const { summary } = visit.machine;
  const reset = async () => (await confirmed(t('host.resetSure'), t('host.reset'))) && revise(visit, 'reset');
  const lesson = field(t('host.rewindTo'), { name: 'n', type: 'number', min: 0, max: summary.games, required: true });
  const archive = inBrowser.get(`archive:${visit.roomName}`);
  return [
    form('inline', ({ n }) => rewind(visit, Number(n)), lesson, h('button', {}, t('host.rewind'))),
    h(
      'div.row',
      {},
      button(t('host.export'), () => exportLessons(visit)),
      h('a.button', { href: `${roomPath(visit.roomName)}/print` }, say('print')),
      button(t('host.reset'), reset, { class: 'danger' }),
    ),
    archive && h('p', {}, h('a', { href: roomPath(archive) }, t('host.archive'))),
  ];
}

/** Changes the machine, and notes where the old one is kept. @param {Visit} visit @param {string} action @param {object} [fields] */
export async function revise(visit, action, fields) {
  const reply = await command(visit, action, fields);
  if (!reply) return;
  inBrowser.set(`archive:${visit.roomName}`, reply.archived.archive);
  notify(t('host.revised', { n: reply.archived.machine.games }));
}

/** @param {Visit} visit @param {number} lesson */
export const rewind = async (visit, lesson) =>
  (await confirmed(t('host.rewindSure', { n: lesson }), t('host.rewind'))) && revise(visit, 'rewind', { lesson });
