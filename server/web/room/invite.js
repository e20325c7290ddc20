// The room's link, and the way in for a host who has the key but another browser.

/** @import { Visit } from './visit.js' */
import { copyable, field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { linkWarning, qrCode, roomPath, sharedLink } from '../lib/links.js';
import { notify } from '../lib/notices.js';
import { hostKeys } from '../lib/storage.js';
import { t } from '../lib/words.js';

/** @param {Visit} visit */
export function invite(visit) {
  const link = sharedLink(roomPath(visit.room.name));
  return h(
    'div.invite',
    {},
    qrCode(link),
    h(
      'div.stack',
      {},
      copyable(t('join.link'), link),
      linkWarning(),
      h(
        'div.row',
        {},
        projectorLink(visit),
        h('a.button', { href: `${roomPath(visit.room.name)}/standings` }, t('tournament.standings')),
      ),
      !visit.isHost && hostKeyForm(visit),
    ),
  );
}

/** A visit that was refused is over, so then the page starts again with the key. @param {Visit} visit */
export function hostKeyForm(visit) {
  const claim = async (/** @type {Record<string, string>} */ { key }) => {
    const { ended } = visit.session;
    if (!ended && !(await visit.becomeHost(key))) return notify(t('host.wrongKey'));
    hostKeys.set(visit.roomName, key);
    if (ended) location.reload();
  };
  const keyField = field(t('host.key'), { name: 'key', type: 'password', required: true });
  return h(
    'details',
    {},
    h('summary', {}, t('host.claim')),
    form('inline', claim, keyField, h('button', {}, t('enter'))),
  );
}

/** @param {Visit} visit */
export const projectorLink = ({ room }) =>
  h('a.button', { href: `${roomPath(room.name)}/projector`, target: '_blank', rel: 'noopener' }, t('projector.open'));
