// Inventing a game: its file, the game that the file makes, and a room for it.

import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { useStyle } from '../lib/loading.js';
import { notify } from '../lib/notices.js';
import { Session } from '../lib/session.js';
import { roomForm } from '../lobby/making.js';
import { Draft } from './draft.js';
import { editor } from './editor.js';
import { help } from './help.js';
import { say } from './words.js';
import { toolbar } from './toolbar.js';
import { Trial } from './trial.js';

useStyle('invent/style.css');

export default function inventPage() {
  const session = new Session({ arrive: async () => {}, hear() {} });
  const trial = new Trial(session.ask);
  const draft = new Draft(session.ask, (spec) => trial.begin(spec));
  // A link may name the game to start from, but a reload must return to the draft.
  draft.resume(location.hash.slice(1));
  history.replaceState(null, '', location.pathname);

  const spec = async () => {
    const checked = await draft.check();
    if (!checked) notify(say('mendFirst'));
    return checked?.text ?? null;
  };
  return () =>
    frame(
      session,
      { title: say('title'), kind: 'invent' },
      h('header', {}, h('h1', {}, say('title')), h('p.faint', {}, say('lead'))),
      h(
        'div.workshop',
        {},
        h('section.card.stack.file', {}, toolbar(draft), editor(draft)),
        trial.view(draft.problems.length > 0),
        help(draft),
        roomForm(session, { spec }),
      ),
    );
}
