// The controls that a teacher needs at hand: pausing, rounds and steps.

/** @import { Visit } from '../room/visit.js' */
import { button, segments, toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';

const PACES = /** @type {const} */ (['free', 'paused', 'rounds', 'steps']);

/** @param {Visit} visit @param {string} setting @param {string} value */
export const configure = (visit, setting, value) => visit.try({ configure: { setting, value } });

/** @param {Visit} visit @param {string} action @param {object} fields */
export const command = (visit, action, fields = {}) =>
  visit.try({ host: /** @type {Wire.HostAction} */ ({ [action]: fields }) });

/** A setting with two values. @param {Visit} visit @param {string} label @param {string} setting */
export function settingSwitch(visit, label, setting, [on, off] = ['on', 'off']) {
  const isOn = visit.room.settings[setting] === on;
  return toggle(label, isOn, () => configure(visit, setting, isOn ? off : on));
}

/** @param {Visit} visit */
export function paceBar(visit) {
  const { settings, round } = visit.room;
  const paces = PACES.map((pace) => /** @type {[string, string]} */ ([pace, t(`pace.${pace}`)]));
  const nextRound = () => command(visit, 'next_round');
  // After a pause the round goes on. From any other pace, a new one begins.
  const beginsRound = round === 0 || !['paused', 'rounds'].includes(settings.pace);
  const choose = (/** @type {string} */ pace) =>
    pace === 'rounds' && beginsRound ? nextRound() : configure(visit, 'pace', pace);
  return h(
    'div.row.pace',
    {},
    segments(t('pace'), paces, settings.pace, choose),
    settings.pace === 'rounds' && button(t('pace.nextRound', { n: round + 1 }), nextRound, { class: 'primary' }),
    settings.pace === 'steps' && button(t('pace.step'), () => command(visit, 'step'), { class: 'primary' }),
    settingSwitch(visit, t('host.learning'), 'learning'),
  );
}
