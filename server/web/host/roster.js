// The list of the class, present or not, and what the host can do about each pupil.

/** @import { Visit } from '../room/visit.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { confirmed } from '../lib/notices.js';
import { reading } from '../lib/timing.js';
import { language, t } from '../lib/words.js';
import { revise } from './lessons.js';
import { command, settingSwitch } from './pace.js';
import { say } from './words.js';

/** @typedef {Wire.Pupil & {games: number, lessons: number}} Line */

/** @type {ReturnType<typeof reading<Wire.Reply>>} */
const history = reading(1000);

/** Only the store knows whose lessons are left after an undo or a rewind. @param {Visit} visit */
function trainers({ session, revision, machine }) {
  const read = () => session.ask({ get_history: { all_trainers: true } });
  return history('', revision + machine.summary.games / 2 ** 32, read)?.history.trainers ?? [];
}

/** @param {Visit} visit @returns {Line[]} */
export function roster(visit) {
  const lessons = new Map(trainers(visit).map(({ visitor, lessons }) => [visitor, lessons]));
  return visit.class.pupils.map((pupil) => ({
    ...pupil,
    games: pupil.wins + pupil.draws + pupil.losses,
    lessons: lessons.get(pupil.visitor) ?? 0,
  }));
}

/** @param {Visit} visit */
export function classList(visit) {
  const lines = roster(visit).sort(
    (one, other) =>
      Number(needsLookingAt(other)) - Number(needsLookingAt(one)) ||
      fullName(one).localeCompare(fullName(other), language),
  );
  const others = trainers(visit).filter(({ visitor }) => lines.every((line) => line.visitor !== visitor));
  const [n, here] = [lines.filter(({ removed }) => !removed).length, lines.filter(({ present }) => present).length];
  return h(
    'section.stack.class',
    {},
    h(
      'div.row.apart',
      {},
      h('h3', {}, say('class', { n, here })),
      settingSwitch(visit, say('firstNames'), 'first_names'),
    ),
    lines.length === 0 && h('p.faint', {}, say('class.empty')),
    h(
      'ul.list.roster',
      {},
      lines.map((line) => pupilLine(visit, line)),
      others.map((trainer) => trainerLine(visit, trainer)),
    ),
  );
}

/** @param {Line} line */
const needsLookingAt = ({ suspect, lessons }) => suspect && lessons > 0;

/** @param {Line} line */
export const fullName = ({ name, first_name }) => (first_name ? `${first_name} (${name})` : name);

/** @param {Visit} visit @param {Line} line */
function pupilLine(visit, line) {
  const { visitor, present, playing, removed, games, wins, lessons, thrown } = line;
  const [name, isShown] = [fullName(line), visit.class.spotlight === visitor];
  const state = removed ? 'removed' : !present ? 'away' : playing ? 'playing' : 'here';
  const spotlight = () => command(visit, 'spotlight', { visitor: isShown ? null : visitor });
  return h(
    'li',
    { key: visitor, class: [state, needsLookingAt(line) && 'suspect'] },
    h(
      'span',
      {},
      h('bdi', {}, name),
      ' ',
      h('small.state', {}, say(`pupil.${state}`)),
      h('small.below', {}, say('pupil.record', { games, wins }), ' · ', t('lessons', { n: lessons })),
      needsLookingAt(line) && h('b.below.warning', {}, say('pupil.throws', { n: thrown })),
    ),
    h(
      'div.row',
      {},
      !removed && button(say('spotlight'), spotlight, { class: 'quiet', 'aria-pressed': isShown }),
      lessons > 0 && undoButton(visit, visitor, name),
      removed
        ? button(t('host.readmit'), () => command(visit, 'readmit_visitor', { visitor }), { class: 'quiet' })
        : button(t('host.remove'), () => remove(visit, visitor, name), { class: 'quiet' }),
    ),
  );
}

/** Someone who taught the machine but is no pupil: the host, or the class of the room that this is a copy of. @param {Visit} visit @param {Wire.Trainer} trainer */
const trainerLine = (visit, { visitor, name, lessons }) =>
  h(
    'li.away',
    { key: visitor },
    h(
      'span',
      {},
      h('bdi', {}, name),
      ' ',
      visitor === visit.me && h('small', {}, t('you')),
      h('small.below', {}, t('lessons', { n: lessons })),
    ),
    undoButton(visit, visitor, name),
  );

/** @param {Visit} visit @param {number} visitor @param {string} name */
function undoButton(visit, visitor, name) {
  const undo = async () =>
    (await confirmed(t('host.undoSure', { name }), t('host.undo'))) && revise(visit, 'undo_visitor', { visitor });
  return button(t('host.undo'), undo, { class: 'quiet' });
}

/** Leaves a machine that never met the pupil. The list may be a second behind, so the lessons are counted afresh. @param {Visit} visit @param {number} visitor @param {string} name */
async function remove(visit, visitor, name) {
  if (!(await confirmed(t('host.removeSure', { name }), t('host.remove')))) return;
  if (!(await command(visit, 'remove_visitor', { visitor }))) return;
  const reply = await visit.try({ get_history: { all_trainers: true } });
  if (reply?.history.trainers.some((trainer) => trainer.visitor === visitor))
    revise(visit, 'undo_visitor', { visitor });
}
