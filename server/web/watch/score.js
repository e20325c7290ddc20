// The running score of a match or an exhibition, with how sure it is.

import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { number, percent } from '../lib/words.js';
import { playerName } from '../room/results.js';
import { say } from './words.js';

/** @param {Wire.Series} series */
const finished = ({ wins, draws }) => wins[0] + wins[1] + draws;

/** @param {Wire.Series} series */
export function scoreLine(series) {
  const { players, wins, draws, games, running } = series;
  const progress = { n: finished(series), of: games ?? 0 };
  const points = wins.map((won) => number(won + draws / 2));
  return h(
    'p.score-line',
    {},
    h('bdi', {}, playerName(players[0] ?? '')),
    h('b', {}, players.length === 2 ? points.join(' – ') : say('score.solved', { n: wins[0] })),
    h('bdi', {}, playerName(players[1] ?? '')),
    h('small', {}, say(games === null ? 'score.endless' : running ? 'score.progress' : 'score.over', progress)),
  );
}

/** @param {string} room @param {Wire.Series} series */
export function scoreCard(room, series) {
  const { players, score, ci95, recent } = series;
  if (finished(series) === 0 || players.length < 2) return null;
  const [names, [low, high]] = [players.map(playerName), ci95];
  const result = (/** @type {Wire.SeriesGame} */ { id, winner }) => {
    const label = winner === null ? say('score.drawn') : say('score.won', { name: names[winner] });
    const link = { href: `${roomPath(room)}/review/${id}`, title: label, 'aria-label': label };
    return h('li', { key: id }, h('a', link, winner === null ? '½' : 1 - winner));
  };
  const stronger = low > 0.5 ? names[0] : high < 0.5 ? names[1] : null;
  return h(
    'section.series',
    {},
    h('h3', {}, say('score')),
    h('p', {}, say('score.share', { name: names[0], share: percent(score), low: percent(low), high: percent(high) })),
    h(
      'div.interval-bar',
      { 'aria-hidden': true },
      h('i', { style: { left: `${100 * low}%`, width: `${100 * (high - low)}%` } }),
      h('b', { style: { left: `${100 * score}%` } }),
    ),
    h('p.faint', {}, stronger === null ? say('score.unsure') : say('score.sure', { name: stronger })),
    h('ol.results', {}, recent.map(result)),
  );
}
