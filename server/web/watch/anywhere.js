// The server's TV, which leads to that of its liveliest room.

import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomPath } from '../lib/links.js';
import { Session } from '../lib/session.js';
import { t } from '../lib/words.js';
import { LISTING, liveliest } from './rooms.js';

export default function anywherePage() {
  let hasNoRoom = false;
  const arrive = async (/** @type {import('../lib/session.js').Ask} */ ask) => {
    const room = liveliest((await ask(LISTING)).rooms.rooms);
    if (room === null) hasNoRoom = true;
    else location.replace(`${roomPath(room)}/tv`);
  };
  const session = new Session({ arrive, hear() {} });
  return () => frame(session, { kind: 'tv' }, h('p.empty', {}, hasNoRoom ? t('watch.nothing') : t('connecting')));
}
