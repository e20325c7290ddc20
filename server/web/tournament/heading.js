// A tournament's name, state and rules.

import { h } from '../lib/dom.js';
import { say, timeLimit } from './words.js';

/** @param {Wire.Tournament} tournament */
export function heading({
  id,
  state,
  rules,
  entrants,
  games_finished: n,
  games_planned: of,
  distinct_games: distinct,
}) {
  const terms = { n: rules.games_each, time: timeLimit(rules.move_ms) };
  const format = say(rules.format === 'gauntlet' ? 'gauntlet' : 'round_robin');
  return [
    h('header.row', {}, h('h2', {}, say('title', { id })), h('b.state', {}, say(/** @type {'open'} */ (state)))),
    h('p.faint', {}, `${format} · ${say('rules', terms)}`),
    state === 'open'
      ? h('p', {}, say('entered', { n: entrants.length }), of > 0 && ` ${say('planned', { n: of })}`)
      : [
          h('p', {}, say('progress', { n, of, distinct })),
          h('progress', { max: Math.max(of, 1), value: n, 'aria-hidden': true }),
        ],
  ];
}
