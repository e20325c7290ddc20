// All the host's controls but those of pace.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Visit } from '../room/visit.js' */
import { button, copyable, field, form, menu } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { saveReminder } from '../lib/identity.js';
import { archiveOf, roomTitle } from '../lib/links.js';
import { lazy } from '../lib/lazy.js';
import { useStyle } from '../lib/loading.js';
import { confirmed } from '../lib/notices.js';
import { newKey } from '../lib/session.js';
import { isSolitary } from '../lib/spec.js';
import { hostKeys } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { exportLessons } from './csv.js';
import { lessons } from './lessons.js';
import { openAsHost } from './opening.js';
import { command, configure, settingSwitch } from './pace.js';
import { classList } from './roster.js';
import { stageControls } from './stage.js';
import { training } from './training.js';
import { say } from './words.js';

useStyle('host/style.css');

const guide = lazy(() => import('../guide/starting.js'));

const LIMITS = /** @type {const} */ (['tables_each', 'capacity', 'lesson_budget']);
const SEATS = /** @type {const} */ (['first', 'second', 'alternate']);

/** @param {Visit} visit */
export function hostPanel(visit) {
  const group = (/** @type {string} */ heading, /** @type {Child} */ content) =>
    h('section.stack', {}, h('h3', {}, heading), content);
  if (archiveOf(visit.roomName)) {
    const exporting = button(t('host.export'), () => exportLessons(visit));
    return h(
      'div.columns.host',
      {},
      group(t('host.room'), room(visit)),
      group(t('host.lessons'), h('div', {}, exporting)),
    );
  }
  const groups = h(
    'div.columns.host',
    {},
    guide()?.guiding(visit),
    group(t('train'), [training(visit), h('h3', {}, say('projector')), h('div.row', {}, stageControls(visit))]),
    group(t('host.lessons'), lessons(visit)),
    group(t('host.settings'), settings(visit)),
    group(t('host.room'), room(visit)),
  );
  return h('div.stack', {}, saveReminder(), classList(visit), groups);
}

/** @param {Visit} visit */
function settings(visit) {
  const { settings } = visit.room;
  // A refused value gives way to the one in force.
  const change =
    (/** @type {string} */ setting, empty = 'none') =>
    async (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.currentTarget);
      await configure(visit, setting, input.value || empty);
      const inForce = visit.room.settings[setting] ?? empty;
      input.value = inForce === empty ? '' : inForce;
    };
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
      field(say('title'), {
        value: settings.title ?? '',
        placeholder: roomTitle(visit.roomName),
        maxlength: 60,
        onchange: change('title', ''),
      }),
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
