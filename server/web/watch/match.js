// One match, or one game in progress, by its link.

import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { t } from '../lib/words.js';
import { Broadcast } from './broadcast.js';
import { idInPath, spectatorFrame } from './frame.js';
import { liveView } from './live.js';
import { stepByKeys } from './stage.js';
import { say } from './words.js';

/** @param {string} room */
export default function matchPage(room) {
  const id = idInPath() ?? 0;
  const broadcast = new Broadcast(room, () => ({ topics: ['commentary'], table: id }));
  const { visit } = broadcast;
  stepByKeys(() => broadcast.game);
  const another = () => h('a.button', { href: `${roomPath(visit.roomName)}/watch` }, say('match.another'));
  const absence = () => {
    if (broadcast.isUnknown) return t('error.unknown_match');
    return broadcast.series?.running === false && broadcast.series.recent.length === 0
      ? say('match.unplayed')
      : t('connecting');
  };
  return () => spectatorFrame(visit, 'match', () => liveView(broadcast, absence(), another()));
}
