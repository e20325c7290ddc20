// The live standings of a room's latest tournament, for a projector or a phone.

/** @import { Child } from '../lib/dom.js' */
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { known, number, signed, t } from '../lib/words.js';
import { playerName } from '../room/results.js';
import { Visit } from '../room/visit.js';

useStyle('tournament/style.css');

/** @param {string} room */
export default function standingsPage(room) {
  /** Undefined until the server has said. @type {Wire.Tournament | null | undefined} */
  let shown;
  /** A reply comes from the disk and may cross an event, so the later news is kept. @param {Wire.Tournament} news */
  const take = (news) => {
    if (news.id !== shown?.id || news.games_finished >= shown.games_finished) shown = news;
  };
  const visit = new Visit(room, {
    entry: () => ({ follow: { topics: ['tournament'] } }),
    catchUp: (_, ask) =>
      void ask({ get_tournament: {} }).then(
        (reply) => take(reply.tournament),
        () => (shown ??= null),
      ),
    hear: ({ tournament }) => tournament && take(tournament),
  });

  return () => {
    const title = roomTitle(visit.roomName);
    const tools = h('h1.room-name', {}, h('a', { href: roomPath(visit.roomName) }, title));
    const content = shown ? standings(shown) : h('p.empty', {}, t(shown === null ? 'tournament.none' : 'connecting'));
    return frame(visit.session, { title, kind: 'standings', tools }, content);
  };
}

/** @param {Wire.Tournament} tournament */
function standings(tournament) {
  const { id, state, rules, games_finished: n, games_planned: of, distinct_games: distinct } = tournament;
  const terms = { n: rules.games_each, ms: rules.move_ms };
  return h(
    'section.card.stack',
    {},
    h(
      'header.row',
      {},
      h('h2', {}, t('tournament', { id })),
      h('b.live', {}, known('tournament', state) ?? state),
      h('span', {}, t('tournament.progress', { n, of, distinct })),
      h('span.faint', {}, known('tournament', rules.format), ' · ', t('tournament.rules', terms)),
    ),
    h('progress', { max: Math.max(of, 1), value: n, 'aria-hidden': true }),
    h('div.wide', { tabindex: 0, role: 'region', 'aria-label': t('tournament.standings') }, table(tournament)),
  );
}

/** @param {Wire.Tournament} tournament */
function table({ entrants, rules }) {
  const replaces = rules.on_fault === 'random';
  const headings = [
    ...['#', t('ranks.player'), t('tournament.points'), t('tab.games'), 'Elo', t('tournament.interval')],
    ...[t('tournament.forfeits'), replaces && t('tournament.replaced')],
  ];
  const reach = Math.max(1, ...entrants.flatMap(({ elo }) => (elo ? [-elo.low, elo.high] : [])));
  const cells = (/** @type {string} */ tag, /** @type {Child[]} */ contents) =>
    contents.map((content) => content !== false && h(tag, {}, content));
  const row = (/** @type {Wire.Entrant} */ entrant, /** @type {number} */ place) => {
    const { name, total, elo } = entrant;
    return h(
      'tr',
      { key: entrant.number },
      h('td', {}, place + 1),
      h('th', { scope: 'row' }, h('bdi', {}, playerName(name))),
      cells('td', [h('b', {}, number(points(total))), number(games(total)), elo && signed(elo.value)]),
      cells('td', [elo && interval(elo, reach), entrant.forfeits, replaces && entrant.replaced_moves]),
      entrant.against.map((results, column) => crossCell(results, column === place)),
    );
  };
  const opponents = entrants.map(({ name }, place) => h('th.cross', { title: name }, place + 1));
  return h(
    'table',
    {},
    h('thead', {}, h('tr', {}, cells('th', headings), opponents)),
    h('tbody', {}, entrants.map(row)),
  );
}

/** @param {number[]} results */
const points = ([wins, draws]) => wins + draws / 2;
/** @param {number[]} results */
const games = ([wins, draws, losses]) => wins + draws + losses;

/** @param {number[]} results @param {boolean} isOwn */
function crossCell(results, isOwn) {
  const [wins, , losses] = results;
  const lead = isOwn ? 'own' : wins > losses ? 'ahead' : wins < losses && 'behind';
  return h('td.cross', { class: lead }, games(results) > 0 && number(points(results)));
}

/** The interval in figures, over a bar on a scale that all rows share. @param {Wire.Elo} elo @param {number} reach */
function interval({ low, high }, reach) {
  const share = (/** @type {number} */ span) => `${(50 * span) / reach}%`;
  const bar = h('i', { style: { 'margin-left': share(reach + low), width: share(high - low) } });
  return h('span.interval', {}, `${signed(low)} … ${signed(high)}`, bar);
}
