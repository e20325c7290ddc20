// Offers of a game, in a line each.

/** @import { Child } from '../lib/dom.js' */
/** @import { Player } from './player.js' */
import { address } from '../lib/address.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { known, t } from '../lib/words.js';
import { termsInWords } from './terms.js';

/** @typedef {Pick<Wire.Invitation, 'id' | 'kind' | 'from' | 'to' | 'terms' | 'declined'>} Offer */

/** @param {string} key @param {Child} text @param {Child[]} buttons */
export const banner = (key, text, ...buttons) => h('div.banner', { key }, h('p', {}, text), h('div.row', {}, buttons));

/** @param {Player} player @param {Offer} offer */
export function offerInWords({ visit }, { kind, from, to, declined }) {
  if (from.id !== visit.me) return known('seek.from', kind, { name: from.name }) ?? from.name;
  if (!to) return t('seek.yours');
  return t(declined ? 'seek.declined' : kind === 'rematch' ? 'seek.rematchSent' : 'seek.sent', { name: to.name });
}

/** Takes back one's own offer, or declines another's. @param {Player} player @param {Offer} offer */
export const withdraw = ({ visit }, { id: seek }) => visit.try({ decline: { seek } });

/** @param {Player} player @param {Offer} offer */
export function offerBanner(player, offer) {
  const { id: seek, from, to, terms, declined } = offer;
  const isMine = from.id === player.visit.me;
  const text = [offerInWords(player, offer), h('small.below', {}, termsInWords(terms, isMine).join(' · '))];
  const close = (/** @type {string} */ label) => button(label, () => withdraw(player, offer));
  if (!isMine) {
    const accept = () => player.start('accept', { seek, rated: terms.rated });
    return banner(seek, text, button(t('accept'), accept, { class: 'primary' }), to && close(t('decline')));
  }
  const showLink = !to && button(t('seek.showLink'), () => address.go({ join: seek }));
  return banner(seek, text, showLink || close(t(declined ? 'dismiss' : 'cancel')));
}
