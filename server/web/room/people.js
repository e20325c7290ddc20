// Who is in the room, and the games that they are playing.

/** @import { Player } from './player.js' */
import { button, field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { notify } from '../lib/notices.js';
import { isSolitary } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { playerName } from './results.js';

/** @param {Player} player */
export function people(player) {
  const { presence, room } = player.visit;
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
        presence.visitors.map((visitor) => person(player, visitor)),
      ),
      unlisted > 0 && h('p.faint', {}, t('people.more', { n: unlisted })),
      room.settings.nicknames !== 'generated' && renaming(player),
    ),
    h(
      'div',
      {},
      h('h3', {}, t('people.tables', { n: presence.table_count })),
      h(
        'ul.list',
        {},
        presence.tables.map((table) => tableLine(player, table)),
      ),
      button(t('watch.tv'), () => player.watch('tv'), { disabled: player.isPlaying }),
    ),
  );
}

/** @param {Player} player @param {Wire.Visitor} visitor */
function person(player, { id, name, rating }) {
  const isMe = id === player.visit.session.me?.visitor;
  const mayChallenge = !isMe && !player.isPlaying && !isSolitary(player.visit.spec);
  return h(
    'li',
    { key: id },
    h('span', {}, h('bdi', {}, name), ' ', h('small', {}, isMe ? t('you') : rating && Math.round(rating.value))),
    mayChallenge && button(t('people.challenge'), () => player.start('challenge', { visitor: id }), { class: 'quiet' }),
  );
}

/** @param {Player} player @param {Wire.Table} table */
function tableLine(player, table) {
  return h(
    'li',
    { key: table.id },
    h('span', {}, table.players.map(({ name }) => playerName(name)).join(' – ')),
    !player.isPlaying && button(t('watch'), () => player.watch(table), { class: 'quiet' }),
  );
}

/** @param {Player} player */
function renaming({ visit }) {
  const rename = async (/** @type {Record<string, string>} */ { name }) => {
    const reply = await visit.try({ rename: { name } });
    if (!reply) return;
    visit.name = reply.welcome.name;
    notify(t('people.renamed', { name: visit.name }));
  };
  const input = field(t('people.name'), { name: 'name', value: visit.name, maxlength: 32, required: true });
  return form('inline', rename, input, h('button', {}, t('people.rename')));
}
