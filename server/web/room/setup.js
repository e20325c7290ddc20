// Choosing the terms of a new game.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Player } from './player.js' */
/** @import { Visit } from './visit.js' */
import { address } from '../lib/address.js';
import { button, checkbox, field, form, menu } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { playerName } from './results.js';
import { LADDER } from './start.js';
import { CLOCKS, clockText, isSlow, termsOf } from './terms.js';

/** @typedef {Record<string, string>} Fields */

/** @param {Player} player */
export function setupView(player) {
  const { visit } = player;
  const kind = address.has('local') ? 'local' : address.has('challenge') ? 'challenge' : address.get('new');
  const rated = checkbox(t('start.rated'), { name: 'rated' });
  /** @param {string} title @param {string} verb @param {Child[]} fields @param {(fields: Fields) => unknown} submit */
  const setup = (title, verb, fields, submit) =>
    h(
      'div.start',
      {},
      h('h2', {}, title),
      form(
        'stack',
        async (fields) => (await takeName(visit, fields)) && submit(fields),
        fields,
        h('button.primary.large', {}, verb),
      ),
      button(t('cancel'), () => address.replace({}), { class: 'quiet' }),
    );
  const withPerson = [nameField(visit), h('div.fields', {}, clockMenu(true), seatMenu()), rated];

  if (kind === 'local') {
    const guest = field(t('setup.guest'), { name: 'guest', maxlength: 32, value: t('setup.guestName') });
    const names = visit.room.settings.nicknames !== 'generated' && [nameField(visit), guest];
    return setup(t('new.local'), t('start'), [names, clockMenu(false)], (fields) =>
      player.start('sit', { opponent: 'local', terms: termsOf(fields), ...(fields.guest && { guest: fields.guest }) }),
    );
  }
  if (kind === 'computer') {
    const levels = [...LADDER, 'machine'].map((name) => /** @type {Choice} */ ([name, playerName(name)]));
    const opponent = menu(t('start.opponent'), levels, 'easy', { name: 'opponent' });
    const fields = [opponent, h('div.fields', {}, clockMenu(false), seatMenu()), rated];
    return setup(t('new.computer'), t('start'), fields, (fields) =>
      player.start('sit', { opponent: fields.opponent, terms: termsOf(fields) }),
    );
  }
  if (kind === 'anyone') {
    return setup(t('new.anyone'), t('setup.seek'), withPerson, ({ clock, rated, seat }) =>
      address.replace({ pair: clock, rated: Boolean(rated), seat: seat || null }),
    );
  }
  const visitor = address.number('challenge');
  const title = visitor === null ? t('new.friend') : t('setup.challenge', { name: address.get('name') ?? '' });
  return setup(title, t(visitor === null ? 'setup.invite' : 'people.challenge'), withPerson, (fields) =>
    player.start('challenge', { visitor, terms: termsOf(fields) }),
  );
}

/** @param {Visit} visit */
export const nameField = ({ room, name }) =>
  room.settings.nicknames !== 'generated' &&
  field(t('people.name'), { name: 'name', value: name, maxlength: 32, required: true });

/** Takes the name in a form, if it is a new one. False if it was refused. @param {Visit} visit @param {Fields} fields */
export const takeName = async (visit, { name }) => !name || name === visit.name || visit.rename(name);

/** @param {boolean} mayBeSlow */
function clockMenu(mayBeSlow) {
  const clocks = [...CLOCKS].filter(([, clock]) => mayBeSlow || !isSlow(clock));
  const choices = clocks.map(([name, clock]) => /** @type {Choice} */ ([name, clockText(clock)]));
  return menu(t('start.clock'), [['', t('start.noClock')], ...choices], '', { name: 'clock' });
}

function seatMenu() {
  /** @type {Choice[]} */
  const seats = [
    ['', t('start.anySeat')],
    ['0', t('start.first')],
    ['1', t('start.second')],
  ];
  return menu(t('start.seat'), seats, '', { name: 'seat' });
}
