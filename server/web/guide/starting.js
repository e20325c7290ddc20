// In the host's panel: starting a lesson, putting a question of one's own to the phones, and the report.

/** @import { Visit } from '../room/visit.js' */
import { command } from '../host/pace.js';
import { button, field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { notify } from '../lib/notices.js';
import { LESSONS, placeOf } from './lessons.js';
import { goTo } from './steering.js';
import { say, wordsOf } from './words.js';

const MOST_OPTIONS = 9;

/** @param {Visit} visit */
export function guiding(visit) {
  const { game, rule } = visit.room;
  // A lesson's questions are about a machine that knows nothing yet.
  const isFresh = visit.machine.summary.games === 0 && !placeOf(visit);
  const name = Object.keys(LESSONS).find((name) => LESSONS[name].game === game && LESSONS[name].rule === rule);
  const ask = async (/** @type {Record<string, string>} */ { question, options: typed }) => {
    const options = typed.split(typed.includes(';') ? ';' : ',').flatMap((option) => option.trim() || []);
    if (options.length < 2 || options.length > MOST_OPTIONS) return notify(say('own.count'));
    // A number in front would be taken for one of the lesson's.
    if (await command(visit, 'ask_guess', { question: question.replace(/^\d+\. /, ''), options })) scrollTo(0, 0);
  };
  const start = (/** @type {string} */ name) => goTo(visit, name, 0).then(() => scrollTo(0, 0));
  return h(
    'section.stack',
    {},
    h('h3', {}, say('title')),
    h(
      'div.row',
      {},
      name && isFresh && button(say('start.here', { lesson: wordsOf(name) }), () => start(name), { class: 'primary' }),
      h('a.button', { href: '/lessons' }, say('start.all')),
      h('a.button', { href: `${roomPath(visit.roomName)}/report` }, say('report.open')),
    ),
    form(
      'stack',
      ask,
      field(say('own.question'), { name: 'question', required: true, maxlength: 150 }),
      field(say('own.options'), { name: 'options', required: true, maxlength: 200 }),
      h('button', {}, say('ask')),
    ),
  );
}
