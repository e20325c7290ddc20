// What a pupil's phone shows of the teacher's wishes.

/** @import { Visit } from './visit.js' */
import { field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { redrawWithin } from '../lib/screen.js';
import { t } from '../lib/words.js';
import { timeText } from './clock.js';

const LAST_SECONDS_MS = 10_000;

/** @param {Visit} visit */
export function countdown({ countdownMs: leftMs }) {
  if (leftMs === null) return null;
  if (leftMs > 0) redrawWithin(leftMs % 1000 || 1000);
  const text = leftMs > 0 ? timeText(leftMs) : t('countdown.over');
  return h('b.countdown', { role: 'timer', class: leftMs <= LAST_SECONDS_MS && 'ending' }, text);
}

/** In steps, whether this pupil gives the demonstration or watches it. @param {Visit} visit */
export function partInSteps({ isHost, me, room: { settings }, class: { spotlight } }) {
  if (isHost || settings.pace !== 'steps') return null;
  if (spotlight === null) return settings.nicknames === 'generated' ? 'watch' : null;
  return spotlight === me ? 'show' : 'watch';
}

/** @param {Visit} visit */
export function firstNameForm(visit) {
  const { me } = visit.class;
  if (visit.room.settings.first_names !== 'on' || !me || me.first_name) return null;
  return h(
    'section.card',
    {},
    form(
      'inline',
      ({ name }) => visit.try({ give_first_name: { name } }),
      field(t('firstName'), { name: 'name', required: true, maxlength: 32, autocapitalize: 'words' }),
      h('button.primary', {}, t('firstName.send')),
    ),
  );
}
