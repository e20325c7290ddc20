// How to get in: a QR code for phones, and an address and a short code for keyboards.

/** @import { Visit } from '../room/visit.js' */
import { h } from '../lib/dom.js';
import { linkWarning, qrCode, roomPath, sharedLink, sharedOrigin } from '../lib/links.js';
import { throttled } from '../lib/timing.js';
import { t } from '../lib/words.js';

/** A code lapses an hour after it was last asked for. */
const RENEWAL_MS = 10 * 60_000;

/** @param {Visit} visit */
export function joining(visit) {
  let code = '';
  const renew = throttled(0, async () => {
    ({ code } = (await visit.session.ask({ get_join_code: { room: visit.roomName } })).join_code);
  });
  setInterval(renew, RENEWAL_MS);

  const view = () => {
    const { host } = sharedOrigin();
    if (visit.room.settings.locked === 'on') return h('section.card.joining', {}, h('p.empty', {}, t('join.locked')));
    return h(
      'section.card.joining',
      {},
      qrCode(sharedLink(roomPath(visit.room.name))),
      h(
        'div',
        {},
        h('p.faint', {}, t('join.goTo')),
        h('p.address', {}, host),
        h('p.faint', {}, t('join.andType')),
        h('p.code', {}, code && `${code.slice(0, 3)} ${code.slice(3)}`),
        linkWarning(),
      ),
    );
  };
  return { renew, view };
}
