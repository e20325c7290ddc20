// The question to ask, and for the host the Next button and the teacher's notes.

/** @import { Visit } from '../room/visit.js' */
/** @import { Place } from './lessons.js' */
import { command, volunteer } from '../host/pace.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { confirmed } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { t } from '../lib/words.js';
import { answerOf, guessOnShow, inWords } from './guess.js';
import { isGuess, minutesOf } from './lessons.js';
import { goTo, leave, nextOf } from './steering.js';
import { say, wordsOf } from './words.js';

let isBusy = false;

// A presenter's clicker sends these keys.
addEventListener('keydown', (event) => {
  const name = { PageDown: 'next', PageUp: 'back' }[event.key];
  const target = /** @type {HTMLElement | null} */ (name && document.querySelector(`.projector .guide-bar .${name}`));
  if (!target || event.repeat) return;
  event.preventDefault();
  target.click();
});

/** A double click is one step, however fast the server answers. @param {string} classes @param {string} label @param {() => unknown} act */
function stepButton(classes, label, act) {
  const onclick = async (/** @type {MouseEvent} */ { detail }) => {
    if (isBusy || detail > 1) return;
    isBusy = true;
    redraw();
    await act();
    isBusy = false;
    redraw();
  };
  return h('button', { type: 'button', class: classes, onclick, 'aria-disabled': isBusy }, label);
}

/** @param {Visit} visit @param {Place | null} place @param {boolean} isPrivate The class cannot see this screen. */
export function guideBar(visit, place, isPrivate) {
  const guess = guessOnShow(visit);
  const question = guess ? inWords(visit, guess).question : place && wordsOf(place.step.name);
  const note = place && h('p', {}, h('b', {}, answerOf(place.step)), ' ', wordsOf(place.step.name, 'note'));
  return h(
    'section.card.guide-bar',
    { 'data-step': place?.step.name },
    h('div.asked', {}, place && progress(place), h('h2', { 'aria-live': 'polite' }, question)),
    visit.isHost && [
      place &&
        h(
          'details.notes',
          { key: place.index, open: isPrivate && '' },
          h('summary', {}, say('notes')),
          h('div.stack', {}, note, h('div.row', {}, !isPrivate && roomLink(visit), leaving(visit))),
        ),
      controls(visit, place),
    ],
  );
}

/** @param {Place} place */
function progress({ name, steps, index }) {
  const [from, to] = [index, index + 1].map((count) => minutesOf(steps.slice(0, count)));
  const mark = (/** @type {import('./lessons.js').Step} */ { minutes }, /** @type {number} */ at) =>
    h('span', { class: at <= index && 'reached', style: { '--minutes': minutes } });
  return [
    h('div.timeline', { 'aria-hidden': true }, steps.map(mark)),
    h('p.faint', {}, wordsOf(name), ' · ', say('progress', { n: index + 1, of: steps.length, from, to })),
  ];
}

/** @param {Visit} visit @param {Place | null} place */
function controls(visit, place) {
  const next = nextOf(visit, place);
  return h(
    'div.row.steer',
    {},
    place && place.index > 0 && stepButton('back quiet', say('back'), () => goTo(visit, place.name, place.index - 1)),
    place?.step.play === 'steps' && !isGuess(place.step) && volunteer(visit),
    place?.step.draws && button(t('pace.step'), () => command(visit, 'step')),
    next
      ? stepButton('next primary', say(next.label), next.act)
      : h('a.button.primary', { href: `${roomPath(visit.roomName)}/report`, target: '_blank' }, say('report.open')),
  );
}

/** @param {Visit} visit */
const roomLink = ({ roomName }) => h('a.button', { href: roomPath(roomName), target: '_blank' }, say('room'));

/** @param {Visit} visit */
const leaving = (visit) =>
  button(say('leave'), async () => (await confirmed(say('leaveSure'), say('leave'))) && leave(visit));
