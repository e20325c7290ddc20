// A room's TV: its most interesting game, or else an exhibition.

import { t } from '../lib/words.js';
import { Broadcast } from './broadcast.js';
import { spectatorFrame } from './frame.js';
import { liveView } from './live.js';
import { roomMenu } from './rooms.js';
import { stepByKeys } from './stage.js';

/** @param {string} room */
export default function tvPage(room) {
  const broadcast = new Broadcast(room, () => ({ topics: ['tv', 'exhibition', 'commentary'] }));
  const { visit } = broadcast;
  stepByKeys(() => broadcast.game);
  return () => spectatorFrame(visit, 'tv', () => liveView(broadcast, t('watch.nothing'), roomMenu(visit, 'tv')));
}
