// What wants the visitor's attention: challenges, games left elsewhere, and a paused room.

/** @import { Child } from '../lib/dom.js' */
/** @import { Player } from './player.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { resultOf } from './results.js';
import { clockText } from './start.js';

const MOST_SEEKS = 3;

/** @param {Player} player */
export function banners(player) {
  const { visit, missed, elsewhere, challenges, isPlaying } = player;
  const { pace, learning } = visit.room.settings;
  const others = visit.presence.seeks.filter(({ from }) => from.id !== visit.session.me?.visitor);
  const seeks = isPlaying ? [] : [...challenges, ...others].slice(0, MOST_SEEKS);
  const resume = () => player.takeOver(elsewhere[0]);
  return h(
    'div.banners',
    { role: 'status' },
    !visit.isHost && pace === 'paused' && banner(t('banner.paused')),
    !visit.isHost && pace === 'rounds' && banner(t('banner.round', { n: visit.room.round })),
    learning === 'off' && banner(t('banner.frozen')),
    !isPlaying && elsewhere.length > 0 && banner(t('banner.elsewhere'), button(t('banner.continue'), resume)),
    missed &&
      banner(
        `${t('banner.missed')} ${resultOf(visit.spec, missed, null)}`,
        button(t('replay'), () => player.openReplay(missed.id)),
      ),
    seeks.map((seek) => seekBanner(player, seek)),
  );
}

/** @param {string} text @param {Child[]} buttons */
const banner = (text, ...buttons) => h('div.banner', { key: text }, h('p', {}, text), buttons);

/** @param {Player} player @param {Wire.Seek} seek */
function seekBanner(player, { id: seek, from, to, terms, rematch_of }) {
  const wish = t(rematch_of ? 'seek.rematch' : to ? 'seek.challenge' : 'seek.open', { name: from.name });
  const conditions = [terms.clock && clockText(terms.clock), terms.rated && t('start.rated')];
  const decline = () => {
    player.challenges = player.challenges.filter(({ id }) => id !== seek);
    player.visit.try({ decline: { seek } });
  };
  return banner(
    [wish, ...conditions].filter(Boolean).join(' · '),
    button(t('accept'), () => player.start('accept', { seek, rated: terms.rated }), { class: 'primary' }),
    to !== null && button(t('decline'), decline),
  );
}
