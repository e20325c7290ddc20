// A lesson in the room's page. A pupil gets the one thing to do now, and the host a remote control with the notes.

/** @import { Child } from '../lib/dom.js' */
/** @import { Visit } from '../room/visit.js' */
/** @import { Place } from './lessons.js' */
import { emblem } from '../boards/board.js';
import { h } from '../lib/dom.js';
import { lazy } from '../lib/lazy.js';
import { useStyle } from '../lib/loading.js';
import { rulesOf } from '../lib/spec.js';
import { countdown } from '../room/pupil.js';
import { ballot, guessOnShow, scoreOf, tally } from './guess.js';
import { placeOf } from './lessons.js';
import { say, wordsOf } from './words.js';

useStyle('guide/style.css');

const bar = lazy(() => import('./bar.js'));
const workshop = lazy(() => import('./workshop.js'));
const race = lazy(() => import('./race.js'));
const comparing = lazy(() => import('./comparing.js'));

/** @param {Visit} visit */
export function inRoom(visit) {
  const [place, guess] = [placeOf(visit), guessOnShow(visit)];
  if (!place && !guess) return null;
  if (visit.isHost) return [bar()?.guideBar(visit, place, true), guess && h('section.card', {}, tally(visit, guess))];
  const { play, moves } = place?.step ?? {};
  const isVolunteer = play === 'steps' && visit.class.spotlight === visit.me;
  const plays = !place || isVolunteer || play === 'round' || play === 'free';
  const content = guess
    ? ballot(visit, guess, moves && comparing()?.puzzle(visit, moves))
    : place && !plays && task(visit, place);
  // The style hides the other ways to play, and with `alone` the whole room.
  const props = { class: !plays && 'alone', hidden: !content && '', 'data-step': place?.step.name };
  return h('section.card.stack.guide-card', props, content);
}

/** @param {Visit} visit @param {Place} place @returns {Child} */
function task(visit, { name, step }) {
  const [question, me] = [h('h2', {}, wordsOf(step.name)), visit.class.me];
  if (step.name === 'join') return [h('p', {}, say('phone.in')), h('h2.nickname', {}, visit.name), watch()];
  if (step.figure === 'rules') return [question, emblem(visit.spec), h('p', {}, rulesOf(visit.spec))];
  if (step.figure === 'ideas') return [question, countdown(visit), workshop()?.workshop(visit)];
  if (step.figure === 'race') return [question, race()?.ownLane(visit)];
  if (step.figure !== 'end' || !me) return [question, watch()];
  return [
    h('h2', {}, say('learned')),
    h('p', {}, wordsOf(name, 'learned')),
    h('p.outcome-line.right', {}, say('phone.score', scoreOf(visit, me))),
  ];
}

const watch = () => h('p.faint', {}, say('phone.watch'));
