// Who is in the room, and the games that they are playing.

/** @import { Visit } from './visit.js' */
import { address } from '../lib/address.js';
import { button, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { notify } from '../lib/notices.js';
import { isSolitary } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { playerName } from './results.js';
import { nameField } from './setup.js';

/** @param {Visit} visit */
export function people(visit) {
  const { presence, room } = visit;
  const unlisted = presence.visitor_count - presence.visitors.length;
  return h(
    'div.columns',
    {},
    h(
      'div',
      {},
      h('h3', {}, t('people.here', { n: presence.visitor_count })),
      h(
        'ul.list',
        {},
        presence.visitors.map((visitor) => person(visit, visitor)),
      ),
      unlisted > 0 && h('p.faint', {}, t('people.more', { n: unlisted })),
      room.settings.nicknames !== 'generated' && renaming(visit),
    ),
    h(
      'div',
      {},
      h('h3', {}, t('people.tables', { n: presence.table_count })),
      h(
        'ul.list',
        {},
        presence.tables.map((table) => tableLine(visit, table)),
      ),
      h('a.button', { href: `${roomPath(room.name)}/tv` }, t('watch.tv')),
    ),
  );
}

/** @param {Visit} visit @param {Wire.Visitor} visitor */
function person(visit, { id, name, rating }) {
  const note = id === visit.me ? t('you') : rating && Math.round(rating.value);
  return h(
    'li',
    { key: id },
    h('span', {}, h('bdi', {}, name), ' ', h('small', {}, note)),
    challengeButton(visit, { id, name }),
  );
}

/** @param {Visit} visit @param {{id: number, name: string}} visitor */
export const challengeButton = ({ me, spec }, { id, name }) =>
  id !== me &&
  !isSolitary(spec) &&
  button(t('people.challenge'), () => address.go({ challenge: id, name }), { class: 'quiet' });

/** @param {Visit} visit @param {Wire.Table} table */
function tableLine({ me }, { id, players }) {
  return h(
    'li',
    { key: id },
    h('span', {}, players.map(({ name }) => playerName(name)).join(' – ')),
    players.every(({ visitor }) => visitor !== me) &&
      button(t('watch'), () => address.go({ game: id }), { class: 'quiet' }),
  );
}

/** @param {Visit} visit */
function renaming(visit) {
  const rename = async (/** @type {Record<string, string>} */ { name }) =>
    (await visit.rename(name)) && notify(t('people.renamed', { name: visit.name }));
  return form('inline', rename, nameField(visit), h('button', {}, t('people.rename')));
}
