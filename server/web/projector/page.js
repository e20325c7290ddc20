// A room for the whole class to see. The host key is never on it.

/** @import { Showing } from '../room/showing.js' */
import { paceBar } from '../host/pace.js';
import { sceneOf } from '../host/stage.js';
import { say } from '../host/words.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { lazy } from '../lib/lazy.js';
import { roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { isWritten } from '../lib/spec.js';
import { known, t } from '../lib/words.js';
import { chart, figures } from '../machine/chart.js';
import { sharesFigure, weighingOf } from '../machine/shares.js';
import { ballKey, shelf } from '../machine/shelf.js';
import { hostKeyForm } from '../room/invite.js';
import { Television } from '../room/television.js';
import { Visit } from '../room/visit.js';
import { changes } from './changes.js';
import { joining } from './joining.js';
import { Past } from './past.js';
import { podium } from './podium.js';
import { spotlight } from './spotlight.js';
import { wall } from './wall.js';

useStyle('projector/style.css');

const guide = lazy(() => import('../guide/projecting.js'));

/** Enough for all of Hexapawn's. */
const MOST_MARKED_CUPS = 24;

/** @param {string} room */
export default function projectorPage(room) {
  /** The number of the last game to finish, and of the last whose lesson may have been undone or numbered afresh. */
  let [lastFinished, lastOutdated] = [0, 0];
  const visit = new Visit(room, {
    entry: () => ({ follow: { topics: ['tables', 'machine', 'class', 'tv'] } }),
    catchUp() {
      television.tune();
      way.renew();
      past.go(past.lesson);
    },
    hear({ finished, machine_changed, learned }) {
      if (finished) lastFinished = finished.record.number;
      if (machine_changed) past.go(null);
      if (machine_changed) lastOutdated = lastFinished;
      if (learned && learned.table === television.game?.table.id) television.game.settle(learned);
      television.tune();
    },
  });
  const [way, television, past] = [joining(visit), new Television(visit), new Past(visit)];

  return () => {
    const page = { title: roomTitle(visit.roomName), kind: 'projector', wayIn: hostKeyForm(visit) };
    if (!visit.hasEntered) return frame(visit.session, page, h('p.empty', {}, t('connecting')));
    const { settings, round } = visit.room;
    const pace = known('projector', settings.pace, { n: Math.max(1, round) });
    const isOutdated = (television.game?.record?.number ?? Infinity) <= lastOutdated;
    const [scene, game] = [sceneOf(visit), isWanted(visit, television.game) && !isOutdated ? television.game : null];
    const scenes = { changes: () => changes(visit), podium: () => podium(visit), join: way.view };
    const tools = [
      h('h1.room-name', {}, page.title),
      pace && h('b.pace-sign', {}, pace),
      visit.isHost && !visit.class.guide && paceBar(visit),
    ];
    return frame(
      visit.session,
      { ...page, tools },
      (visit.class.guide ?? visit.class.asking) && guide()?.onProjector(visit, game),
      scene === 'cups'
        ? cups(visit, past, game)
        : h('section.card.scene', { key: scene }, h('h2', {}, say(`scene.${scene}`)), scenes[scene]()),
      wall(visit),
      h(
        'section.card.life',
        {},
        figures(visit.machine, past.state?.summary),
        chart(visit.machine, past.lesson),
        past.slider(),
      ),
      spotlight(visit, game),
      scene !== 'join' && way.view(),
    );
  };
}

/** Once a pupil is chosen, another's game must not stay on show. @param {Visit} visit @param {Showing | null} game */
function isWanted({ class: { spotlight, pupils }, room }, game) {
  const people = game?.table.players.flatMap(({ visitor }) => visitor ?? []) ?? [];
  const isLeftOver =
    room.settings.pace === 'steps' && game?.isOver && pupils.some(({ visitor }) => people.includes(visitor));
  if (spotlight === null) return !(isLeftOver && room.settings.nicknames === 'generated');
  return people.includes(spotlight) || (people.length === 0 && !game?.isOver);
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
