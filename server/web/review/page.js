// The review of one of a room's finished games.

import { copyable } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { linkWarning, roomPath, roomTitle, sharedLink } from '../lib/links.js';
import { unlessRefused } from '../lib/timing.js';
import { t } from '../lib/words.js';
import { Showing } from '../room/showing.js';
import { idInPath, quietVisit, spectatorFrame, waiting } from '../watch/frame.js';
import { stepByKeys } from '../watch/stage.js';
import { readRecords } from './records.js';
import { Study } from './study.js';
import { studyView } from './view.js';
import { say } from './words.js';

/** @param {string} room */
export default function reviewPage(room) {
  const id = idInPath() ?? 0;
  /** Undefined until the server has said. @type {Study | null | undefined} */
  let study;
  const visit = quietVisit(room, async () => {
    if (study) return;
    const replay = (await ask({ get_replay: { id } }).catch(unlessRefused))?.replay;
    study ??= replay ? new Study(ask, visit.spec, Showing.ofReplay(replay, null), null) : null;
    study?.annotations.add(replay?.annotations?.filter(({ seat }) => seat !== null) ?? []);
  });
  const { ask } = visit.session;
  const file = {
    name: `${roomTitle(visit.roomName)}-${id}`,
    texts: async () => (await readRecords(ask, new Blob([JSON.stringify(study?.game.record)]))).records[0],
  };
  const another = () => h('a.button', { href: '/review' }, say('open'));
  const absent = () =>
    h(
      'section.card.farewell',
      {},
      h('h2', {}, say('unknown')),
      h('a.button.primary', { href: roomPath(visit.roomName) }, t('back')),
    );
  stepByKeys(() => study?.game ?? null);

  return () =>
    spectatorFrame(visit, 'review', () => {
      if (!study) return study === null ? absent() : waiting();
      const link = sharedLink(location.pathname + location.search);
      return studyView(study, file, [copyable(say('link'), link), linkWarning(), another()]);
    });
}
