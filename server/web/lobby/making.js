// The form that makes a room.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Session } from '../lib/session.js' */
import { openAsHost } from '../host/opening.js';
import { checkbox, field, form, menu } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { attempt } from '../lib/notices.js';
import { newKey } from '../lib/session.js';
import { t } from '../lib/words.js';

const RULES = ['classic', 'menace', 'gardner', 'patterns', 'thinker'];

/** The server prints this link for teachers. */
const isForAClass = location.hash === '#new';

/** A second click must not make a second room. */
let isMaking = false;
addEventListener('pageshow', () => (isMaking = false));

/**
 * @param {Session} session
 * @param {{spec: () => Promise<string | null>, fields?: Child, more?: Child}} game Its spec is null if it has a fault.
 */
export function roomForm(session, { spec, fields, more }) {
  const rules = RULES.map((rule) => /** @type {Choice} */ ([rule, rule]));
  const submit = async (/** @type {Record<string, string>} */ answers) => {
    if (isMaking) return;
    isMaking = true;
    const game = await attempt(spec());
    isMaking = game !== null && (await make(session, game, answers));
  };
  return h(
    'section.card.stack',
    { id: 'new' },
    h('h2', {}, t('make')),
    isForAClass && h('a.button', { href: '/lessons' }, t('teach')),
    form(
      'stack',
      submit,
      field(t('make.name'), { name: 'name', required: true, maxlength: 40, placeholder: t('make.example') }),
      fields,
      checkbox(t('make.classroom'), { name: 'classroom', checked: isForAClass }, t('make.classroomHint')),
      h(
        'details',
        {},
        h('summary', {}, t('make.more')),
        h(
          'div.stack',
          {},
          more,
          menu(t('make.rule'), [['', t('make.bestRule')], ...rules], '', { name: 'rule' }),
          checkbox(t('make.unlisted'), { name: 'unlisted' }),
        ),
      ),
      h('button.primary', {}, t('make.button')),
    ),
  );
}

/** Says whether the room was made. @param {Session} session @param {string} game @param {Record<string, string>} answers */
async function make(session, game, { name, rule, classroom, unlisted }) {
  const room = {
    key: newKey(),
    name,
    game,
    rule: rule || null,
    unlisted: Boolean(classroom || unlisted),
    settings: classroom ? { preset: 'classroom' } : undefined,
  };
  const reply = await attempt(session.ask({ create_room: room }));
  if (reply) openAsHost(reply.room_created);
  return reply !== null;
}
