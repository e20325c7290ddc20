// A room's latest tournament, for its spectators and its host.

import { address } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { redraw } from '../lib/screen.js';
import { playerName } from '../room/results.js';
import { Visit } from '../room/visit.js';
import { spectatorFrame, waiting } from '../watch/frame.js';
import { hostButtons } from './controls.js';
import { creation } from './creation.js';
import { heading } from './heading.js';
import { LatestTournament } from './latest.js';
import { gamesBetween, inPlay } from './playing.js';
import { crossTable, ranking } from './tables.js';
import { say } from './words.js';

/** @param {string} room */
export default function standingsPage(room) {
  const visit = new Visit(room, {
    onlyWatches: true,
    entry: () => ({ follow: { topics: ['tournament'] } }),
    catchUp: () => void latest.read(),
    hear: ({ tournament }) => latest.take(tournament),
  });
  /** @type {LatestTournament} */
  const latest = new LatestTournament(visit);
  const creationView = creation(visit, latest);

  return () =>
    spectatorFrame(visit, 'standings', () => {
      const { known, current } = latest;
      if (known === undefined) return waiting();
      return h(
        'div.contest',
        {},
        known ? standings(visit, latest, known) : !visit.isHost && h('p.empty', {}, say('none')),
        known?.state === 'running' && inPlay(visit, known),
        known && known.games_finished > 0 && results(visit, known),
        visit.isHost && !current && creationView(),
      );
    });
}

/** @param {Visit} visit @param {LatestTournament} latest @param {Wire.Tournament} tournament */
function standings(visit, latest, tournament) {
  const faults = (/** @type {Wire.Entrant} */ { forfeits, replaced_moves }) =>
    [forfeits > 0 && say('forfeits', { n: forfeits }), replaced_moves > 0 && say('replaced', { n: replaced_moves })]
      .filter(Boolean)
      .join(' · ');
  const wayIn = { href: `${roomPath(visit.roomName)}?tournament` };
  return h(
    'section.card.stack.tournament',
    {},
    heading(tournament),
    tournament.entrants.length > 0 &&
      ranking(tournament.entrants, (entrant) => [playerName(entrant.name), faults(entrant)]),
    h(
      'div.row',
      {},
      latest.isEntrant && h('a.button.primary', wayIn, say('play')),
      !latest.isEntrant &&
        tournament.state === 'open' &&
        h('a.button', { ...wayIn, class: !visit.isHost && 'primary' }, say('join')),
      visit.isHost && latest.current && hostButtons(latest, tournament),
    ),
  );
}

/** @param {Visit} visit @param {Wire.Tournament} tournament */
function results(visit, tournament) {
  const open = (/** @type {Wire.Entrant} */ one, /** @type {Wire.Entrant} */ other) => {
    address.replace({ one: one.number, other: other.number });
    redraw(() => document.querySelector('.between')?.scrollIntoView({ block: 'center' }));
  };
  return h(
    'section.card.stack',
    {},
    h('h3', {}, say('cross')),
    crossTable(tournament.entrants, ({ name }) => playerName(name), open),
    gamesBetween(visit, tournament) ?? h('p.faint', {}, say('cross.how')),
  );
}
