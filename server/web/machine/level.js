// A machine's level in words, the test games behind it, and those who taught it.

/** @import { Machine } from './model.js' */
import { h } from '../lib/dom.js';
import { known, number, percent, t } from '../lib/words.js';

/** The agents of the ladder, and the rating that each stands for. @type {[string, number][]} */
export const RUNGS = [
  ['easy', 1000],
  ['medium', 1400],
  ['hard', 1800],
  ['best', 2200],
];
const TRAINERS_SHOWN = 3;

/** @param {string} agent */
export const rungName = (agent) => known('rung', agent) ?? agent;

/** @param {Wire.Level} level */
export function levelInWords({ rungs, rating, record: [tests] }) {
  if (typeof rating !== 'number') {
    const share = tests.wins / (tests.wins + tests.losses);
    return share > 0 ? t('level.solves', { share: percent(share) }) : t('level.unsolved');
  }
  const [beaten, next] = [RUNGS[rungs - 1], RUNGS[rungs]].map((rung) => rung && rungName(rung[0]));
  if (!beaten) return t('level.beginner', { next });
  return next ? t('level.between', { beaten, next }) : t('level.top', { beaten });
}

/** @param {Machine} machine */
export function levelView({ level, unpractised }) {
  if (!level) return h('p.faint', {}, t('level.testing'));
  const result = (/** @type {Wire.TestResult} */ { against, wins, draws, losses }) =>
    h('li', {}, t('level.against', { name: rungName(against), wins, draws, losses }));
  return h(
    'div.ladder',
    {},
    h('p.reached', {}, levelInWords(level)),
    h(
      'ul.faint',
      {},
      h('li', {}, level.lesson > 0 ? t('level.tested', { n: level.lesson }) : t('level.testedNew')),
      typeof level.rating === 'number' && level.record.map(result),
    ),
    unpractised > 1 && h('p.faint', {}, t('level.backlog', { n: unpractised })),
  );
}

/** @param {Machine} machine */
export function trainersView({ trainers, ownLessons }) {
  const trainer = (/** @type {Wire.Trainer} */ { visitor, name, lessons }) =>
    h('li', { key: visitor }, h('bdi', {}, name), h('b', {}, number(lessons)));
  return (
    trainers.length > 0 &&
    h(
      'div.teachers',
      {},
      h('p', {}, ownLessons > 0 ? t('teachers.own', { n: ownLessons }) : t('teachers.none')),
      h('p.faint', {}, t('teachers.most')),
      h('ol', {}, trainers.slice(0, TRAINERS_SHOWN).map(trainer)),
    )
  );
}
