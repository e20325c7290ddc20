// Before a game between people: an invitation as each of the two sees it, and the search for anyone.

/** @import { Player } from './player.js' */
import { emblem } from '../boards/board.js';
import { address } from '../lib/address.js';
import { button, copyable, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { linkWarning, qrCode, roomPath, sharedLink } from '../lib/links.js';
import { gameTitle, rulesOf } from '../lib/spec.js';
import { reading, unlessRefused } from '../lib/timing.js';
import { language, t } from '../lib/words.js';
import { offerInWords, withdraw } from './offers.js';
import { soughtTerms } from './seeking.js';
import { nameField, takeName } from './setup.js';
import { termsInWords } from './terms.js';

/** @type {ReturnType<typeof reading<Wire.Invitation | null>>} */
const invitations = reading(500);

/** @param {Player} player */
export function invitationView(player) {
  const [{ visit }, seek] = [player, address.get('join') ?? ''];
  const read = async () => {
    const reply = await visit.session.ask({ get_invitation: { room: visit.room.name, seek } }).catch(unlessRefused);
    const game = reply?.invitation.table;
    if (game && address.get('join') === seek) address.replace({ game });
    return reply?.invitation ?? null;
  };
  const offer = visit.own.offers.find(({ id }) => id === seek) ?? invitations(seek, player.offersRevision, read);
  if (offer === undefined || offer?.table) return h('p.empty', {}, t('connecting'));
  if (offer?.from.id === visit.me) return made(player, offer);
  if (offer && !offer.declined && (offer.to?.id ?? visit.me) === visit.me) return received(player, offer);
  return deadEnd(t('error.unknown_seek'));
}

/** @param {string} why */
export const deadEnd = (why) =>
  h(
    'div.start',
    {},
    h('h2', {}, why),
    button(t('toRoom'), () => address.replace({}), { class: 'primary' }),
  );

/** @param {Player} player @param {Wire.Invitation} offer */
function made(player, offer) {
  const link = sharedLink(`${roomPath(offer.room)}?join=${offer.id}`);
  const cancel = async () => (await withdraw(player, offer)) && address.replace({});
  const date = new Intl.DateTimeFormat(language, { day: 'numeric', month: 'long' }).format(offer.lapses_at_ms ?? 0);
  const share = () => navigator.share({ url: link }).catch(() => {});
  return h(
    'div.start',
    {},
    h('h2', { 'aria-live': 'polite' }, offer.to ? offerInWords(player, offer) : t('seek.invite')),
    termsList(offer.terms, true),
    !offer.declined && [
      !offer.to && qrCode(link),
      copyable(t('seek.link'), link),
      linkWarning(),
      'share' in navigator && button(t('seek.share'), share, { class: 'primary' }),
      offer.lapses_at_ms !== null && h('p', {}, t('seek.stays', { date })),
    ],
    button(t(offer.declined ? 'dismiss' : 'seek.withdraw'), cancel),
  );
}

/** @param {Player} player @param {Wire.Invitation} offer */
function received(player, offer) {
  const [{ visit }, { id: seek, terms }] = [player, offer];
  const accept = async (/** @type {Record<string, string>} */ fields) =>
    (await takeName(visit, fields)) && player.start('accept', { seek, rated: terms.rated });
  const decline = async () => (!offer.to || (await withdraw(player, offer))) && address.replace({});
  return h(
    'div.start',
    {},
    emblem(visit.spec),
    h('h2', {}, offerInWords(player, offer)),
    termsList(terms, false, gameTitle(visit.spec)),
    form('stack', accept, nameField(visit), h('button.primary.large', {}, t('accept'))),
    button(t(offer.to ? 'decline' : 'seek.notNow'), decline, { class: 'quiet' }),
    h('p', {}, rulesOf(visit.spec)),
  );
}

/** @param {Player} player */
export function pairingView(player) {
  const isAlone = player.visit.presence.visitor_count <= 1;
  return h(
    'div.start',
    {},
    h('div.bouncing', {}, h('i'), h('i'), h('i')),
    h('h2', {}, t('seek.anyone')),
    termsList(soughtTerms(), true),
    h('p', { role: 'status' }, isAlone && t('seek.alone')),
    button(t('seek.meanwhile'), () => player.start('sit', { opponent: 'machine' }), { class: isAlone && 'primary' }),
    isAlone && button(t('new.friend'), () => address.replace({ new: 'friend' })),
    button(t('cancel'), () => address.replace({}), { class: 'quiet' }),
  );
}

/** @param {Wire.Terms} terms @param {boolean} isMaker @param {string[]} others */
const termsList = (terms, isMaker, ...others) =>
  h(
    'ul.terms',
    {},
    [...others, ...termsInWords(terms, isMaker)].map((term) => h('li', {}, term)),
  );
