// All the host's controls but those of pace.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Visit } from '../room/visit.js' */
import { button, copyable, field, form, menu, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { saveReminder } from '../lib/identity.js';
import { roomPath } from '../lib/links.js';
import { confirmed } from '../lib/notices.js';
import { newKey } from '../lib/session.js';
import { isSolitary } from '../lib/spec.js';
import { hostKeys } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { lessons } from './lessons.js';
import { command, configure, settingSwitch } from './pace.js';
import { training } from './training.js';

const LIMITS = /** @type {const} */ (['tables_each', 'capacity', 'lesson_budget']);
const SEATS = /** @type {const} */ (['first', 'second', 'alternate']);

/** The names of those removed from this page, who can be let in again. @type {Map<number, string>} */
const removed = new Map();

/** @param {Visit} visit */
export function hostPanel(visit) {
  const group = (/** @type {string} */ heading, /** @type {Child} */ content) =>
    h('section.stack', {}, h('h3', {}, heading), content);
  const groups = h(
    'div.columns.host',
    {},
    group(t('train'), training(visit)),
    group(t('host.lessons'), lessons(visit)),
    group(t('host.settings'), settings(visit)),
    group(t('host.room'), room(visit)),
  );
  return h('div.stack', {}, saveReminder(), groups);
}

/** @param {Visit} visit */
function settings(visit) {
  const { settings } = visit.room;
  const change = (/** @type {string} */ setting) => withValue((value) => configure(visit, setting, value || 'none'));
  const seats = SEATS.map((seat) => /** @type {Choice} */ ([seat, t(`machineSeat.${seat}`)]));
  const limit = (/** @type {typeof LIMITS[number]} */ setting) =>
    field(t(`setting.${setting}`), {
      type: 'number',
      placeholder: t('setting.none'),
      value: settings[setting] === 'none' ? '' : settings[setting],
      onchange: change(setting),
    });
  return [
    h(
      'div.row',
      {},
      settingSwitch(visit, t('setting.locked'), 'locked'),
      settingSwitch(visit, t('tab.chat'), 'chat'),
      settingSwitch(visit, t('setting.nicknames'), 'nicknames', ['generated', 'own']),
    ),
    h(
      'div.fields',
      {},
      !isSolitary(visit.spec) &&
        menu(t('machineSeat'), seats, settings.machine_seat, { onchange: change('machine_seat') }),
      LIMITS.map(limit),
    ),
  ];
}

/** @param {Visit} visit */
function room(visit) {
  const copy = async (/** @type {Record<string, string>} */ { name, rule }) => {
    const reply = await command(visit, 'copy', { key: newKey(), name, ...(rule && { rule }) });
    if (reply) openAsHost(reply.room_created);
  };
  const erase = async () => (await confirmed(t('host.deleteSure'), t('host.delete'))) && command(visit, 'delete');
  const key = copyable(t('host.key'), hostKeys.get(visit.roomName) ?? '');
  return [
    removal(visit),
    form(
      'stack',
      copy,
      field(t('host.copyAs'), { name: 'name', required: true }),
      menu(
        t('copy.rule'),
        [
          ['', t('copy.sameRule')],
          ['thinker', 'thinker'],
        ],
        '',
        { name: 'rule' },
      ),
      h('button', {}, t('host.copy')),
    ),
    h('details', {}, h('summary', {}, t('host.showKey')), h('p.faint', {}, t('host.keyAdvice')), key),
    h('div.row', {}, button(t('host.delete'), erase, { class: 'danger' })),
  ];
}

/** @param {Visit} visit */
function removal(visit) {
  const others = visit.presence.visitors.filter(({ id }) => id !== visit.session.me?.visitor);
  const remove = async (/** @type {Record<string, string>} */ fields) => {
    const { id: visitor, name } = others.find(({ id }) => String(id) === fields.visitor) ?? {};
    if (!visitor || !name || !(await confirmed(t('host.removeSure', { name }), t('host.remove')))) return;
    if (await command(visit, 'remove_visitor', { visitor })) removed.set(visitor, name);
  };
  const readmission = (/** @type {[number, string]} */ [visitor, name]) => {
    const readmit = async () => (await command(visit, 'readmit_visitor', { visitor })) && removed.delete(visitor);
    return h('li', { key: visitor }, h('span', {}, name), button(t('host.readmit'), readmit, { class: 'quiet' }));
  };
  const choices = others.map(({ id, name }) => /** @type {Choice} */ ([String(id), name]));
  const who = menu(t('host.visitor'), [['', '…'], ...choices], '', { name: 'visitor', required: true });
  return [
    form('inline', remove, who, h('button', {}, t('host.remove'))),
    h('ul.list', {}, [...removed].map(readmission)),
  ];
}

/** @param {Wire.Reply['room_created']} created */
export function openAsHost({ room, host_key }) {
  hostKeys.set(room.name, host_key);
  location.assign(roomPath(room.name));
}
