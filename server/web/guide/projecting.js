// A lesson on the projector: the question below, and in most steps a figure in place of the usual cards.

/** @import { Child } from '../lib/dom.js' */
/** @import { Showing } from '../room/showing.js' */
/** @import { Visit } from '../room/visit.js' */
/** @import { Place } from './lessons.js' */
import { emblem } from '../boards/board.js';
import { h } from '../lib/dom.js';
import { useStyle } from '../lib/loading.js';
import { rulesOf } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { chart, figures } from '../machine/chart.js';
import { ballKey, shelf } from '../machine/shelf.js';
import { spotlight } from '../projector/spotlight.js';
import { countdown } from '../room/pupil.js';
import { guideBar } from './bar.js';
import { duel, exam, explore, introduction, puzzle, trialBoard, why } from './comparing.js';
import { guessOnShow, pupilsOf, scoreOf, tally } from './guess.js';
import { ideaList } from './ideas.js';
import { placeOf } from './lessons.js';
import { race } from './race.js';
import { say, wordsOf } from './words.js';

useStyle('guide/style.css');

const MOST_HONOURED = 5;

/** @param {Visit} visit @param {Showing | null} game */
export function onProjector(visit, game) {
  const [place, guess] = [placeOf(visit), guessOnShow(visit)];
  if (!place && !guess) return null;
  const kind = place?.step.figure;
  const figure = place && figureOf(visit, place, game);
  const aside = guess ? tally(visit, guess) : place && asideOf(visit, place, game);
  return [
    guideBar(visit, place, false),
    (kind || guess) &&
      h(
        'section.guide-stage',
        { key: place?.index },
        kind && h('div.card.figure', { class: `shows-${kind}` }, figure),
        aside && h('div.card.aside', {}, aside),
      ),
  ];
}

/** @param {Visit} visit @param {Place} place @param {Showing | null} game @returns {Child} */
function figureOf(visit, { name, step: { figure, play, moves = [] } }, game) {
  const { machine, spec } = visit;
  const views = {
    rules: () => [emblem(spec), h('p', {}, rulesOf(spec))],
    cups: () => [h('header.row.apart', {}, machineFacts(visit), ballKey(machine)), shelf(machine, play ? game : null)],
    chart: () => [figures(machine), chart(machine)],
    ideas: ideaList,
    race: () => race(visit),
    twins: () => introduction(visit, moves),
    exam: () => (guessOnShow(visit)?.open === false ? exam(visit, moves) : puzzle(visit, moves)),
    why: () => why(visit, moves),
    explore: () => explore(visit),
    duel: () => duel(visit, game),
    end: () => [h('h3', {}, say('learned')), h('p', {}, wordsOf(name, 'learned'))],
  };
  return figure && views[figure]();
}

/** @param {Visit} visit */
const machineFacts = ({ machine: { summary } }) =>
  h('h3', {}, summary.games > 0 ? say('twin.facts', { n: summary.games, cups: summary.cup_count }) : t('machine'));

/** @param {Visit} visit @param {Place} place @param {Showing | null} game @returns {Child} */
function asideOf(visit, { step: { figure, play } }, game) {
  if (play === 'steps') return spotlight(visit, game);
  if (figure === 'explore') return visit.isHost && trialBoard(visit);
  if (figure === 'end') return bestGuessers(visit);
  if (figure !== 'ideas' || !visit.isHost) return null;
  const pupils = pupilsOf(visit).filter(({ present, handed_in }) => present || handed_in);
  const count = { n: pupils.filter(({ handed_in }) => handed_in).length, of: pupils.length };
  return [countdown(visit), h('p.answered', { role: 'status' }, say('race.entered', count))];
}

/** Only a host's projector is told who answered what. @param {Visit} visit */
function bestGuessers(visit) {
  const scored = pupilsOf(visit).map((pupil) => ({ name: pupil.name, ...scoreOf(visit, pupil) }));
  const ranked = scored.filter(({ n }) => n > 0).sort((a, b) => b.n - a.n);
  if (ranked.length === 0) return null;
  const honoured = ranked.slice(0, MOST_HONOURED);
  const tied = ranked.slice(MOST_HONOURED).filter(({ n }) => n === honoured.at(-1)?.n).length;
  const lane = (/** @type {typeof ranked[0]} */ { name, n, of }) =>
    h('li', { style: { '--share': n / of } }, h('bdi', {}, name), h('b', {}, `${n}/${of}`));
  return [
    h('h3', {}, say('best')),
    h('ol.lanes', {}, honoured.map(lane)),
    tied > 0 && h('p', {}, say('best.tied', { n: tied })),
  ];
}
