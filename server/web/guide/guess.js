// A guess: its words, the buttons on a phone, and the tally on the projector.
// A lesson's guess is stored as "3. Which ball…". A terminal shows that, and a page finds its own words by the number.

/** @import { Visit } from '../room/visit.js' */
/** @import { Step } from './lessons.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { number } from '../lib/words.js';
import { inlineBall } from '../machine/balls.js';
import { isGuess, placeOf } from './lessons.js';
import { say, wordsOf } from './words.js';

/** @param {Step} step */
const optionsOf = ({ name }) => wordsOf(name, 'options').split(' | ');

/** For the teacher, if it is known beforehand. @param {Step} step */
export const answerOf = (step) =>
  typeof step.right === 'number' && say('guess.answer', { answer: optionsOf(step)[step.right] });

/** @param {Visit} visit */
const guessSteps = (visit) => placeOf(visit)?.steps.filter(isGuess) ?? [];

/** @param {Visit} visit @param {Wire.Guess} guess @returns {Step | undefined} */
export const stepOf = (visit, { question }) => guessSteps(visit)[Number(question.match(/^(\d+)\. /)?.[1]) - 1];

/** What to store for a step, which may have been asked before in another language. @param {Visit} visit @param {Step} step */
export function questionOf(visit, step) {
  const asked = visit.class.guesses.find((guess) => stepOf(visit, guess) === step);
  const question = asked?.question ?? `${guessSteps(visit).indexOf(step) + 1}. ${wordsOf(step.name)}`;
  return { question, options: asked?.options ?? optionsOf(step) };
}

/** A guess in the reader's language, with its explanation. @param {Visit} visit @param {Wire.Guess} guess */
export function inWords(visit, guess) {
  const step = stepOf(visit, guess);
  if (!step) return { question: guess.question, options: guess.options, told: '' };
  return { question: wordsOf(step.name), options: optionsOf(step), told: wordsOf(step.name, 'told') };
}

/** @param {Visit} visit */
export const guessOnShow = (visit) => visit.class.guesses.find(({ question }) => question === visit.class.asking);

/** How many of the guesses with a right answer a pupil got. @param {Visit} visit @param {Wire.Pupil} pupil */
export function scoreOf(visit, { answers }) {
  const marked = visit.class.guesses.filter(({ right }) => right !== null);
  return { n: marked.filter(({ question, right }) => answers[question] === right).length, of: marked.length };
}

/** @param {Visit} visit */
export const pupilsOf = (visit) => visit.class.pupils.filter(({ removed }) => !removed);

/** @param {number} option */
const ballOf = (option) => inlineBall({ colour: option, label: '' });

/** @param {Visit} visit @param {Wire.Guess} guess @param {import('../lib/dom.js').Child} figure */
export function ballot(visit, guess, figure) {
  const { question, options, told } = inWords(visit, guess);
  const { open, right } = guess;
  const chosen = visit.class.me?.answers[guess.question];
  const canAnswer = open && chosen === undefined;
  const choice = (/** @type {string} */ label, /** @type {number} */ option) =>
    button(
      [ballOf(option), h('span', {}, label), option === right && h('b', {}, '✓')],
      () => canAnswer && visit.try({ answer_guess: { question: guess.question, option } }),
      { class: option === right && 'right', 'aria-pressed': option === chosen, 'aria-disabled': !canAnswer },
    );
  const verdict = () => {
    if (open) return say(chosen === undefined ? 'guess.choose' : 'guess.taken');
    if (right === null) return say('guess.closed');
    return chosen === right ? say('guess.right') : say('guess.answer', { answer: options[right] });
  };
  return [
    h('h2', {}, question),
    figure,
    h('div.ballot', { key: guess.question, class: options.length > 4 && 'many' }, options.map(choice)),
    h('p.outcome-line', { role: 'status', class: !open && chosen === right && 'right' }, verdict()),
    !open && told && h('p', {}, told),
  ];
}

/** The counts stay hidden while it is open, so that nobody follows the crowd. @param {Visit} visit @param {Wire.Guess} guess */
export function tally(visit, guess) {
  const { options, told } = inWords(visit, guess);
  const { open, right, tally: counts } = guess;
  const n = counts.reduce((sum, count) => sum + count, 0);
  const of = pupilsOf(visit).filter(({ present }) => present).length;
  const row = (/** @type {string} */ label, /** @type {number} */ option) =>
    h(
      'li',
      { class: option === right && 'right', style: { '--share': open ? 0 : counts[option] / (n || 1) } },
      ballOf(option),
      h('span', {}, label, option === right && '\u00a0✓'),
      !open && h('b', {}, number(counts[option])),
    );
  return h(
    'div.votes',
    { class: options.length > 4 && 'many' },
    h('ol', {}, options.map(row)),
    open
      ? h('p.answered', { role: 'status' }, say('guess.count', { n, of: Math.max(n, of) }))
      : told && h('p.told', {}, told),
  );
}
