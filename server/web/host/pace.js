// The controls that a teacher needs at hand: pausing, rounds and steps.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Visit } from '../room/visit.js' */
import { button, segments, select, toggle, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { say } from './words.js';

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
  const nextRound = () => command(visit, 'next_round', { round: round + 1 });
  return h(
    'div.row.pace',
    {},
    segments(t('pace'), paces, settings.pace, (pace) => configure(visit, 'pace', pace)),
    settings.pace === 'rounds' && button(t('pace.nextRound', { n: round + 1 }), nextRound, { class: 'primary' }),
    settings.pace === 'steps' && volunteer(visit),
    settings.pace === 'steps' && button(t('pace.step'), () => command(visit, 'step'), { class: 'primary' }),
    settingSwitch(visit, t('host.learning'), 'learning'),
  );
}

/** Chooses who plays for the class. It may be on the projector, so it has no first names. @param {Visit} visit */
export function volunteer(visit) {
  const { pupils, spotlight } = visit.class;
  const present = pupils.filter(({ present, visitor }) => present || visitor === spotlight);
  const names = present.map(({ visitor, name }) => /** @type {Choice} */ ([String(visitor), name]));
  const choose = (/** @type {string} */ chosen) => {
    const drawn = present[Math.floor(Math.random() * present.length)]?.visitor;
    return command(visit, 'spotlight', { visitor: (chosen === 'random' ? drawn : Number(chosen)) || null });
  };
  names.sort(([, one], [, other]) => one.localeCompare(other));
  if (names.length > 1) names.unshift(['random', say('volunteer.random')]);
  return select([['', say('volunteer')], ...names], String(spotlight ?? ''), {
    key: `volunteer ${spotlight}`,
    'aria-label': say('volunteer'),
    onchange: withValue(choose),
  });
}
