// The listed rooms' machines of one game, ranked by the games that they play against each other in idle time.

/** @import { Visit } from '../room/visit.js' */
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { redrawWithin } from '../lib/screen.js';
import { newKey } from '../lib/session.js';
import { gameTitle, isSolitary } from '../lib/spec.js';
import { reading } from '../lib/timing.js';
import { t } from '../lib/words.js';
import { quietVisit, spectatorFrame, waiting } from '../watch/frame.js';
import { crossTable, ranking } from './tables.js';
import { say, timeLimit } from './words.js';

const READ_EVERY_MS = 4000;

/** @param {string} room */
export default function leaguePage(room) {
  const visit = quietVisit(room);
  /** @type {ReturnType<typeof reading<Wire.Reply>>} */
  const read = reading(READ_EVERY_MS / 2);
  return () =>
    spectatorFrame(visit, 'league', () => {
      if (isSolitary(visit.spec)) return h('p.empty', {}, t('error.played_alone'));
      redrawWithin(READ_EVERY_MS);
      const reply = read('', Math.floor(performance.now() / READ_EVERY_MS), () =>
        visit.session.ask({ get_league: {} }),
      );
      return reply ? leagueView(visit, reply.league) : waiting();
    });
}

/** @param {Visit} visit @param {Wire.League} league */
function leagueView(visit, { entrants, lessons, games_finished: n, games_planned: of, budget_ms }) {
  const label = (/** @type {Wire.Entrant} */ { name }, /** @type {number} */ place) =>
    /** @type {[import('../lib/dom.js').Child, string]} */ ([
      h('a', { href: roomPath(name) }, name),
      t('lessons', { n: lessons[place] }),
    ]);
  const watch = async (/** @type {Wire.Entrant[]} */ ...pair) => {
    const players = pair.map(({ name }) => `room:${name}`);
    const order = { key: newKey(), players, games: 2, pace_ms: 1000, swap: true, teach: false };
    const reply = await visit.try({ start_match: order });
    if (reply) location.assign(`${roomPath(visit.roomName)}/match/${reply.match_started.id}`);
  };
  const hasRivals = entrants.length > 1;
  return h(
    'div.contest',
    {},
    h(
      'section.card.stack.tournament',
      {},
      h('h2', {}, say('league', { game: gameTitle(visit.spec) })),
      h('p.faint', {}, budget_ms > 0 ? say('league.budget', { time: timeLimit(budget_ms) }) : say('league.off')),
      hasRivals
        ? [h('p', {}, say('league.progress', { n, of })), ranking(entrants, label)]
        : h('p', {}, say('league.few')),
      !entrants.some(({ name }) => name === visit.roomName) && h('p.faint', {}, say('league.absent')),
    ),
    n > 0 &&
      h(
        'section.card.stack',
        {},
        h('h3', {}, say('cross')),
        crossTable(entrants, ({ name }) => name, watch),
        h('p.faint', {}, say('league.how')),
      ),
  );
}
