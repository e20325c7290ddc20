// The form that makes a room.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Session } from '../lib/session.js' */
import { openAsHost } from '../host/panel.js';
import { checkbox, field, form, menu } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { attempt } from '../lib/notices.js';
import { newKey } from '../lib/session.js';
import { GAMES, gameName, readSpec } from '../lib/spec.js';
import { t } from '../lib/words.js';

const RULES = ['classic', 'menace', 'gardner', 'patterns'];

/** @param {Session} session */
export function roomForm(session) {
  const games = GAMES.map((game) => /** @type {Choice} */ ([game, gameName(readSpec(game))]));
  const rules = RULES.map((rule) => /** @type {Choice} */ ([rule, rule]));
  return h(
    'section.card.stack',
    { id: 'new' },
    h('h2', {}, t('make')),
    form(
      'stack',
      (fields) => make(session, fields),
      field(t('make.name'), { name: 'name', required: true, maxlength: 40, placeholder: t('make.example') }),
      menu(t('make.game'), games, GAMES[0], { name: 'game' }),
      checkbox(t('make.classroom'), { name: 'classroom', checked: true }, t('make.classroomHint')),
      h(
        'details',
        {},
        h('summary', {}, t('make.more')),
        h(
          'div.stack',
          {},
          field(t('make.variant'), { name: 'variant', placeholder: '13,take=1/2/3', autocapitalize: 'none' }),
          menu(t('make.rule'), [['', t('make.bestRule')], ...rules], '', { name: 'rule' }),
          checkbox(t('make.unlisted'), { name: 'unlisted' }),
        ),
      ),
      h('button.primary', {}, t('make.button')),
    ),
  );
}

/** @param {Session} session @param {Record<string, string>} fields */
async function make(session, { name, game, variant, rule, classroom, unlisted }) {
  const room = {
    key: newKey(),
    // A name is part of a link, so "Clasa a V-a Știință" loses its accents.
    name: name.normalize('NFD').replace(/\p{Mark}/gu, ''),
    game: !variant ? game : variant.toLowerCase().startsWith(game) ? variant : `${game}:${variant}`,
    rule: rule || null,
    unlisted: Boolean(classroom || unlisted),
    settings: classroom ? { preset: 'classroom' } : undefined,
  };
  const reply = await attempt(session.ask({ create_room: room }));
  if (reply) openAsHost(reply.room_created);
}
