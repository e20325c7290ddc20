// The report to print: one part for the class, and a slip for each pupil.

/** @import { Child } from '../lib/dom.js' */
import { fullName, roster } from '../host/roster.js';
import { button, segments } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { gameTitle } from '../lib/spec.js';
import { language, number, t } from '../lib/words.js';
import { chart, figures } from '../machine/chart.js';
import { Visit } from '../room/visit.js';
import { inWords, scoreOf } from './guess.js';
import { placeOf } from './lessons.js';
import { say, wordsOf } from './words.js';

useStyle('print/style.css');
useStyle('guide/report.css');

/** @typedef {import('../host/roster.js').Line} Pupil */

const PARTS = /** @type {const} */ (['all', 'class', 'pupils']);
const COLUMNS = /** @type {const} */ (['pupil', 'games', 'wins', 'draws', 'losses', 'lessons', 'right']);

/** @type {string} */
let part = PARTS[0];

/** @param {string} room */
export default function reportPage(room) {
  const visit = new Visit(room, {
    entry: () => ({ follow: { topics: ['class', 'machine'] } }),
    catchUp() {},
    hear() {},
  });
  return () => {
    const title = roomTitle(room);
    const tools = h('h1.room-name', {}, h('a', { href: roomPath(room) }, title));
    const absent = h('p.empty', {}, visit.hasEntered ? say('report.hostOnly') : t('connecting'));
    return frame(visit.session, { title, kind: 'printing', tools }, visit.isHost ? report(visit) : absent);
  };
}

/** @param {Visit} visit */
function report(visit) {
  const pupils = roster(visit).filter(({ removed }) => !removed);
  pupils.sort((a, b) => fullName(a).localeCompare(fullName(b), language));
  const lesson = placeOf(visit)?.name;
  const date = new Date().toLocaleDateString(language, { dateStyle: 'long' });
  const subject = `${lesson ? wordsOf(lesson) : gameTitle(visit.spec)} · ${date}`;
  const learned = lesson && h('p', {}, wordsOf(lesson, 'learned'));
  const parts = PARTS.map((name) => /** @type {[string, string]} */ ([name, say(`report.${name}`)]));
  return [
    h(
      'section.card.stack.controls',
      {},
      segments(say('report.parts'), parts, part, (chosen) => (part = chosen)),
      button(say('report.print'), () => print(), { class: 'primary' }),
    ),
    h(
      'div.sheets.report',
      {},
      part !== 'pupils' && forClass(visit, pupils, [h('p', {}, subject), learned]),
      part !== 'class' &&
        h(
          'div.slips',
          {},
          pupils.map((pupil) => slip(visit, pupil, subject, learned)),
        ),
    ),
  ];
}

/** @param {Visit} visit @param {Pupil[]} pupils @param {Child} introduction */
function forClass(visit, pupils, introduction) {
  const guesses = visit.class.guesses;
  const row = (/** @type {Pupil} */ pupil) => {
    const { games, wins, draws, losses, lessons } = pupil;
    const { n, of } = scoreOf(visit, pupil);
    const cells = [...[games, wins, draws, losses, lessons].map(number), of > 0 ? `${n}/${of}` : '–'];
    return h(
      'tr',
      {},
      h('th', { scope: 'row' }, h('bdi', {}, fullName(pupil))),
      cells.map((cell) => h('td', {}, cell)),
    );
  };
  const headings = COLUMNS.map((name) => h('th', { scope: 'col' }, say(`column.${name}`)));
  return h(
    'div.whole-class',
    {},
    h('h2', {}, roomTitle(visit.roomName)),
    introduction,
    h('h3', {}, t('machine')),
    h('div.life', {}, figures(visit.machine), chart(visit.machine)),
    guesses.length > 0 && h('h3', {}, say('report.guesses')),
    h(
      'div.guesses',
      {},
      guesses.map((guess) => counts(visit, guess)),
    ),
    h(
      'div.register',
      {},
      h('h3', {}, say('report.count', { n: pupils.length })),
      h('table', {}, h('thead', {}, h('tr', {}, headings)), h('tbody', {}, pupils.map(row))),
    ),
  );
}

/** @param {Visit} visit @param {Wire.Guess} guess */
function counts(visit, guess) {
  const { question, options } = inWords(visit, guess);
  const total = guess.tally.reduce((sum, count) => sum + count, 0) || 1;
  const line = (/** @type {string} */ label, /** @type {number} */ option) =>
    h(
      'li',
      { class: option === guess.right && 'right' },
      h('span', {}, label, option === guess.right && ' ✓'),
      h('i', { style: { '--share': guess.tally[option] / total } }),
      number(guess.tally[option]),
    );
  return h('div', {}, h('h4', {}, question), h('ul', {}, options.map(line)));
}

/** @param {Visit} visit @param {Pupil} pupil @param {string} subject @param {Child} learned */
function slip(visit, pupil, subject, learned) {
  const answer = (/** @type {Wire.Guess} */ guess) => {
    const [{ question, options }, chosen, { right }] = [inWords(visit, guess), pupil.answers[guess.question], guess];
    const isMissed = right !== null && chosen !== right;
    return h(
      'li',
      {},
      question,
      ' ',
      h('b', {}, options[chosen] ?? say('report.silent'), right !== null && (isMissed ? ' ✗' : ' ✓')),
      isMissed && ` ${say('guess.answer', { answer: options[right] })}`,
    );
  };
  const { games, wins, draws, losses, lessons } = pupil;
  return h(
    'article.slip',
    {},
    h('h3', {}, h('bdi', {}, fullName(pupil)), h('small', {}, subject)),
    h('p', {}, say('report.record', { games, wins, draws, losses, lessons })),
    h('ol', {}, visit.class.guesses.map(answer)),
    learned,
  );
}
