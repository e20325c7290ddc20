// The machine's life: its true strength beside its win rate, which also depends on who came to play.

/** @import { Machine } from './model.js' */
import { h } from '../lib/dom.js';
import { number, percent, t } from '../lib/words.js';

const LONGEST_LINEAR_LIFE = 200;
const FEWEST_IN_A_RATE = 10;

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
  const rate = winRate(machine.milestones, summary);
  const figure = (/** @type {string} */ kind, /** @type {string} */ label, /** @type {string} */ value) =>
    h('div', { class: value !== '–' && kind }, h('dt', {}, label), h('dd', {}, value));
  return h(
    'dl.figures',
    {},
    figure('lessons', t('machine.lessons'), number(summary.games)),
    figure('strength', t('machine.strength'), strength ? percent(strength.value) : '–'),
    figure('rate', t('machine.rate'), rate === null ? '–' : percent(rate)),
  );
}

/** @param {Machine} machine @param {number | null} [cursor] A lesson to mark. */
export function chart({ milestones, summary }, cursor = null) {
  const points = [...milestones.filter((point) => point.games < summary.games), summary];
  const scale = scaleOf(summary.games);
  const x = (/** @type {number} */ lesson) => (100 * scale.place(lesson)).toFixed(2);
  const path = (/** @type {([number, number | null | undefined])[]} */ series) =>
    series
      .flatMap(([lesson, value]) => (typeof value === 'number' ? `${x(lesson)} ${(100 - 100 * value).toFixed(1)}` : []))
      .map((place, index) => (index === 0 ? `M${place}h0` : `L${place}`))
      .join('');
  const measured = [...milestones, summary].flatMap(({ strength }) => strength ?? []);
  const strengths = measured.filter(({ lesson }) => lesson <= summary.games).sort((a, b) => a.lesson - b.lesson);
  const ticks = new Set(summary.games < 2 ? [0, summary.games] : [0, 0.5, 1].map(scale.lesson));
  return h(
    'div.chart',
    {},
    [1, 0.5, 0].map((level) => h('span.level', { style: { '--at': level } }, percent(level))),
    h(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img', 'aria-label': t('machine.chart') },
      h('path.rule', { d: 'M0 0H100M0 50H100M0 100H100' }),
      h('path.rate', { d: path(points.map((point) => [point.games, winRate(milestones, point)])) }),
      h('path.strength', { d: path(strengths.map(({ lesson, value }) => [lesson, value])) }),
      cursor !== null && h('path.cursor', { d: `M${x(cursor)} 0V100` }),
    ),
    [...ticks].map((lesson) => h('span.tick', { style: { '--at': scale.place(lesson) } }, number(lesson))),
  );
}
