// The machine's life: its rating or its true strength, and its win rate, which also depends on who came to play.

/** @import { Machine } from './model.js' */
import { h } from '../lib/dom.js';
import { isSolitary } from '../lib/spec.js';
import { number, percent, t } from '../lib/words.js';
import { RUNGS, rungName } from './level.js';

const LONGEST_LINEAR_LIFE = 200;
const FEWEST_IN_A_RATE = 10;
const LOWEST_RATING = 400;
const RATINGS_SHOWN = 2000;

/** A life's lessons along a line from 0 to 1. A long one is logarithmic, or its childhood would vanish. @param {number} games */
export function scaleOf(games) {
  const isLinear = games <= LONGEST_LINEAR_LIFE;
  return {
    stops: Math.min(games, LONGEST_LINEAR_LIFE),
    place: (/** @type {number} */ lesson) =>
      isLinear ? lesson / (games || 1) : Math.log1p(lesson) / Math.log1p(games),
    lesson: (/** @type {number} */ place) =>
      Math.round(isLinear ? place * games : Math.expm1(place * Math.log1p(games))),
  };
}

/** The share of wins in the games just before a point. @param {Wire.Milestone[]} milestones @param {Wire.Milestone} point */
export function winRate(milestones, point) {
  const since = point.games - Math.max(FEWEST_IN_A_RATE, point.games / 5);
  const { games = 0, wins = 0 } = milestones.findLast((earlier) => earlier.games <= since) ?? {};
  return point.games > games ? (point.wins - wins) / (point.games - games) : null;
}

/** @param {Machine} machine @param {Wire.MachineSummary} [past] */
export function figures(machine, past) {
  const summary = past ?? machine.summary;
  const strength = past ? past.strength : machine.strength;
  const rating = machine.levels.findLast(({ lesson }) => lesson <= summary.games)?.rating;
  const rate = winRate(machine.milestones, summary);
  const figure = (/** @type {string} */ kind, /** @type {string} */ label, /** @type {string} */ value) =>
    h('div', { class: value !== '–' && kind }, h('dt', {}, label), h('dd', {}, value));
  return h(
    'dl.figures',
    {},
    figure('lessons', t('machine.lessons'), number(summary.games)),
    machine.isRated
      ? figure('strength', t('ranks.rating'), typeof rating === 'number' ? String(Math.round(rating)) : '–')
      : figure('strength', t('machine.strength'), strength ? percent(strength.value) : '–'),
    // In a game for one, most lessons are visitors' attempts, and no wins of the machine's.
    !isSolitary(machine.spec) &&
      figure(machine.isRated ? 'uncharted' : 'rate', t('machine.rate'), rate === null ? '–' : percent(rate)),
  );
}

/** @typedef {[lesson: number, height: number | null | undefined][]} Series Heights run from 0 to 1. */
/** @typedef {{label: string, marks: [number, string][], strength: Series, rate: Series}} Curves */

/** @param {Machine} machine @returns {Curves} */
function ratingCurves({ levels }) {
  const height = (/** @type {number} */ rating) => Math.max(0, Math.min(1, (rating - LOWEST_RATING) / RATINGS_SHOWN));
  return {
    label: t('level.chart'),
    marks: RUNGS.map(([agent, rating]) => [height(rating), rungName(agent)]),
    strength: levels.map(({ lesson, rating }) => [lesson, height(rating ?? 0)]),
    rate: [],
  };
}

/** @param {Machine} machine @returns {Curves} */
function strengthCurves({ milestones, summary, spec }) {
  const points = [...milestones.filter((point) => point.games < summary.games), summary];
  const measured = [...milestones, summary].flatMap(({ strength }) => strength ?? []);
  const strengths = measured.filter(({ lesson }) => lesson <= summary.games).sort((a, b) => a.lesson - b.lesson);
  return {
    label: t(isSolitary(spec) ? 'machine.strength' : 'machine.chart'),
    marks: [1, 0.5, 0].map((height) => [height, percent(height)]),
    strength: strengths.map(({ lesson, value }) => [lesson, value]),
    rate: isSolitary(spec) ? [] : points.map((point) => [point.games, winRate(milestones, point)]),
  };
}

/** @param {Machine} machine @param {number | null} [cursor] A lesson to mark. */
export function chart(machine, cursor = null) {
  const { summary } = machine;
  const { label, marks, strength, rate } = machine.isRated ? ratingCurves(machine) : strengthCurves(machine);
  const scale = scaleOf(summary.games);
  const x = (/** @type {number} */ lesson) => (100 * scale.place(lesson)).toFixed(2);
  const y = (/** @type {number} */ height) => (100 - 100 * height).toFixed(1);
  const path = (/** @type {Series} */ series) =>
    series
      .flatMap(([lesson, height]) => (typeof height === 'number' ? `${x(lesson)} ${y(height)}` : []))
      .map((place, index) => (index === 0 ? `M${place}h0` : `L${place}`))
      .join('');
  const ticks = new Set(summary.games < 2 ? [0, summary.games] : [0, 0.5, 1].map(scale.lesson));
  return h(
    'div.chart',
    { class: machine.isRated && 'rated' },
    marks.map(([height, name]) => h('span.level', { style: { '--at': height } }, name)),
    h(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
      h('path.rule', { d: [[0], ...marks].map(([height]) => `M0 ${y(height)}H100`).join('') }),
      h('path.rate', { d: path(rate) }),
      h('path.strength', { d: path(strength) }),
      cursor !== null && h('path.cursor', { d: `M${x(cursor)} 0V100` }),
    ),
    [...ticks].map((lesson) => h('span.tick', { style: { '--at': scale.place(lesson) } }, number(lesson))),
  );
}
