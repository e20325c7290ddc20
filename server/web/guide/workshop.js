// On a pupil's phone: changing a rule in the editor, and entering a machine for that game in the race.

/** @import { Visit } from '../room/visit.js' */
import { Draft } from '../invent/draft.js';
import { editor } from '../invent/editor.js';
import { help } from '../invent/help.js';
import { Trial } from '../invent/trial.js';
import { button } from '../lib/controls.js';
import { stateAfter } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { useStyle } from '../lib/loading.js';
import { attempt, notify } from '../lib/notices.js';
import { newKey } from '../lib/session.js';
import { isSolitary } from '../lib/spec.js';
import { hostKeys, inBrowser } from '../lib/storage.js';
import { Errand } from './errand.js';
import { IDEAS } from './ideas.js';
import { say, wordsOf } from './words.js';

useStyle('invent/style.css');

const errand = new Errand();
/** @type {{draft: Draft, trial: Trial} | null} */
let bench = null;
let isEntering = false;

/** @param {Visit} visit */
export function workshop(visit) {
  const { draft, trial } = (bench ??= open(visit));
  const isEntered = Boolean(visit.class.me?.handed_in) && inBrowser.get(`entered:${visit.roomName}`) === draft.text;
  const idea = (/** @type {[string, typeof IDEAS[string]]} */ [name, [line, change]]) =>
    button(wordsOf('idea', name), () => draft.edit(change(undescribed(draft.text))), {
      class: draft.text.includes(line) && 'used',
    });
  const enterOnce = async () => {
    if (isEntering) return;
    isEntering = true;
    await attempt(enter(visit, draft));
    isEntering = false;
  };
  return h(
    'div.workshop',
    {},
    h(
      'section.stack.file',
      {},
      h('p', {}, say('workshop.how')),
      h(
        'div.ideas',
        {},
        Object.entries(IDEAS).map(idea),
        button(say('workshop.restart'), () => draft.startFrom(visit.spec.text), { class: 'quiet' }),
      ),
      editor(draft),
      isEntered
        ? h('p.outcome-line.right', { role: 'status' }, say('workshop.entered'))
        : button(say('workshop.enter'), enterOnce, { class: 'primary large' }),
    ),
    trial.view(draft.problems.length > 0),
    help(draft),
  );
}

/** The first time in a room it starts from the room's game, and after a reload from the pupil's draft. @param {Visit} visit */
function open({ session, spec, roomName }) {
  const trial = new Trial(session.ask);
  const draft = new Draft(session.ask, (changed) => trial.begin(changed));
  draft.resume(inBrowser.get('draft-room') === roomName ? '' : spec.text);
  inBrowser.set('draft-room', roomName);
  return { draft, trial };
}

/** The description would tell of the old rules. @param {string} source */
const undescribed = (source) => source.replace(/^about:.*\n/m, '');

/** What a rules file says, without its name and description, which the editor translates. @param {string} source */
const rulesIn = (source) => source.replace(/^(name|about):.*$/gm, '').replace(/\s/g, '');

/** @param {Visit} visit @param {Draft} draft */
async function enter(visit, draft) {
  const [{ ask }, { text }, earlier] = [visit.session, draft, visit.class.me?.handed_in];
  const spec = await draft.check();
  if (!spec) return notify(say('workshop.faulty'));
  if (isSolitary(spec)) return notify(say('workshop.alone'));
  if (rulesIn(text) === rulesIn(visit.spec.facts?.board?.source ?? '')) return notify(say('workshop.same'));
  // A machine on the side that must lose would have nothing to learn.
  const firstWins = ((await stateAfter(ask, spec, [], true))?.value ?? 0) > 0;
  const settings = { machine_seat: firstWins ? 'first' : 'second', chat: 'off' };
  const order = { key: newKey(), name: say('race.room'), game: spec.text, rule: 'gardner', unlisted: true, settings };
  const { room, host_key } = (await ask({ create_room: order })).room_created;
  hostKeys.set(room.name, host_key);
  await ask({ hand_in: { text: room.name } });
  inBrowser.set(`entered:${visit.roomName}`, text);
  if (earlier) await errand.discard(earlier);
}
