// The three lessons: each one's plan to read beforehand, and one press that makes its room and opens the projector.

import { field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomPath } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { attempt } from '../lib/notices.js';
import { Session, newKey } from '../lib/session.js';
import { hostKeys } from '../lib/storage.js';
import { t } from '../lib/words.js';
import { answerOf } from './guess.js';
import { LESSONS, isGuess, minutesOf } from './lessons.js';
import { say, wordsOf } from './words.js';

useStyle('guide/style.css');

/** A second click must not make a second room. */
let isMaking = false;
addEventListener('pageshow', () => (isMaking = false));

export default function lessonsPage() {
  const session = new Session({ arrive: async () => {}, hear() {} });
  return () =>
    frame(
      session,
      { title: say('title'), kind: 'syllabus' },
      h('header', {}, h('h1', {}, say('title')), h('p', {}, say('lead'))),
      Object.keys(LESSONS).map((name) => lessonCard(session, name)),
    );
}

/** @param {Session} session @param {string} lesson */
function lessonCard(session, lesson) {
  const { steps } = LESSONS[lesson];
  const submit = async (/** @type {Record<string, string>} */ { name }) => {
    if (isMaking) return;
    isMaking = true;
    isMaking = (await attempt(start(session, lesson, name))) !== null;
  };
  const row = (/** @type {import('./lessons.js').Step} */ step, /** @type {number} */ index) =>
    h(
      'li',
      {},
      h('span.faint', {}, say('minute', { n: minutesOf(steps.slice(0, index)) })),
      h(
        'div',
        {},
        h('b', {}, wordsOf(step.name)),
        isGuess(step) && h('p', {}, answerOf(step), ' ', wordsOf(step.name, 'told')),
        h('p.faint', {}, wordsOf(step.name, 'note')),
      ),
    );
  return h(
    'section.card.stack',
    { 'data-lesson': lesson },
    h('h2', {}, wordsOf(lesson)),
    h('p', {}, wordsOf(lesson, 'about')),
    h('details', {}, h('summary', {}, say('plan', { n: minutesOf(steps) })), h('ol.plan', {}, steps.map(row))),
    form(
      'inline',
      submit,
      field(say('start.name'), { name: 'name', required: true, maxlength: 40, placeholder: t('make.example') }),
      h('button.primary', {}, say('start')),
    ),
  );
}

/** @param {Session} session @param {string} lesson @param {string} name */
async function start({ ask }, lesson, name) {
  const { game, rule } = LESSONS[lesson];
  const order = { key: newKey(), name, game, rule, unlisted: true, settings: { preset: 'classroom' } };
  const { room, host_key } = (await ask({ create_room: order })).room_created;
  hostKeys.set(room.name, host_key);
  await ask({ enter: { room: room.name, host_key } });
  await ask({ configure: { setting: 'pace', value: 'paused' } });
  await ask({ host: { guide: { lesson, step: 0 } } });
  await ask({ host: { show: { scene: 'join' } } });
  location.assign(`${roomPath(room.name)}/projector`);
}
