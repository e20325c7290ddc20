// A room for the whole class to see. The host key is never on it.

/** @import { Showing } from '../room/showing.js' */
import { smallBoard } from '../boards/board.js';
import { paceBar } from '../host/pace.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { isWritten } from '../lib/spec.js';
import { known, t } from '../lib/words.js';
import { chart, figures } from '../machine/chart.js';
import { sharesFigure, weighingOf } from '../machine/shares.js';
import { ballKey, shelf } from '../machine/shelf.js';
import { commentary } from '../room/commentary.js';
import { playerName } from '../room/results.js';
import { Television } from '../room/television.js';
import { Visit } from '../room/visit.js';
import { joining } from './joining.js';
import { Past } from './past.js';
import { wall } from './tables.js';

useStyle('projector/style.css');

/** Enough for all of Hexapawn's. */
const MOST_MARKED_CUPS = 24;

/** @param {string} room */
export default function projectorPage(room) {
  const visit = new Visit(room, {
    entry: () => ({ follow: { topics: ['tables', 'machine', 'presence', 'tv'] } }),
    catchUp(snapshot) {
      snapshot.tables.forEach(tables.add);
      television.tune();
      way.renew();
      past.go(past.lesson);
    },
    hear({ table, machine_changed, learned }) {
      if (table) tables.add(table);
      if (machine_changed) past.go(null);
      if (machine_changed) television.game?.forgetLesson();
      if (learned && learned.table === television.game?.table.id) television.game.settle(learned);
      television.tune();
    },
  });
  const [tables, way, television, past] = [wall(visit), joining(visit), new Television(visit), new Past(visit)];

  return () => {
    const page = { title: roomTitle(visit.roomName), kind: 'projector' };
    if (!visit.hasEntered) return frame(visit.session, page, h('p.empty', {}, t('connecting')));
    const { settings, round } = visit.room;
    const pace = known('projector', settings.pace, { n: round });
    const tools = [
      h('h1.room-name', {}, page.title),
      pace && h('b.pace-sign', {}, pace),
      visit.isHost && paceBar(visit),
    ];
    return frame(
      visit.session,
      { ...page, tools },
      cups(visit, past, television.game),
      way.view(),
      h(
        'section.card.life',
        {},
        figures(visit.machine, past.state?.summary),
        chart(visit.machine, past.lesson),
        past.slider(),
      ),
      tables.view(),
      spotlight(visit, television.game),
    );
  };
}

/** @param {Visit} visit @param {Past} past @param {Showing | null} game */
function cups({ machine, spec }, past, game) {
  const draw = game?.draws.at(-1);
  if (machine.usesPatterns && draw && past.lesson === null) past.weighing = weighingOf(draw);
  return h(
    'section.card.machine',
    { class: past.state && 'past' },
    h('header.row', {}, h('h2', {}, t('machine')), past.label(), ballKey(machine)),
    machine.usesPatterns
      ? sharesFigure(spec, past.weighing)
      : shelf(machine, game, past.state, isWritten(spec) ? MOST_MARKED_CUPS : undefined),
  );
}

/** The game whose balls are set before the cups. @param {Visit} visit @param {Showing | null} game */
function spotlight(visit, game) {
  if (!game) return h('section.card.spotlight', {}, h('p.empty', {}, t('projector.noGame')));
  const { position, players, moves } = game.table;
  return h(
    'section.card.spotlight',
    {},
    h('h2', {}, players.map(({ name }) => playerName(name)).join(' – ')),
    smallBoard({ spec: visit.spec, position, last: game.last, moves, deciding: visit.decidingSquares(game.record) }),
    commentary(visit, game),
  );
}
