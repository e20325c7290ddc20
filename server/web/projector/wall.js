// The class, in the order of joining, so that each pupil keeps one place from game to game.

/** @import { Showing } from '../room/showing.js' */
/** @import { Visit } from '../room/visit.js' */
import { smallBoard } from '../boards/board.js';
import { stageControls } from '../host/stage.js';
import { say } from '../host/words.js';
import { h } from '../lib/dom.js';
import { counting } from '../lib/spec.js';
import { known } from '../lib/words.js';
import { countdown } from '../room/pupil.js';

const MOST_SHOWN = 60;
/** @type {Record<string, string>} */
const MARKS = { won: '✓', lost: '✗', drew: '=' };

/** @param {Visit} visit */
export function wall(visit) {
  const { pace } = visit.room.settings;
  const pupils = visit.class.pupils.filter(
    ({ present, playing, result, removed }) => !removed && (present || playing || (result && pace === 'rounds')),
  );
  const n = pupils.length;
  const done = pupils.filter(({ result, playing }) => result && !playing).length;
  const games = new Map(
    [...visit.games.values()].flatMap((game) => game.table.players.map(({ visitor }) => [visitor, game])),
  );
  return h(
    'section.card.wall',
    {},
    countdown(visit),
    h('h2', {}, pace === 'rounds' ? say('wall.finished', { done, n }) : say('wall.here', { n })),
    pace === 'rounds' && h('progress', { max: Math.max(1, n), value: done, 'aria-hidden': true }),
    n === 0
      ? h('p.empty', {}, say('class.empty'))
      : h(
          'ul.tiles',
          { class: n > 36 ? 'throng' : n > 10 && 'many' },
          pupils.slice(0, MOST_SHOWN).map((pupil) => tile(visit, pupil, games.get(pupil.visitor))),
        ),
    visit.isHost && h('div.row.stage-controls', {}, stageControls(visit)),
  );
}

/** @param {Visit} visit @param {Wire.Pupil} pupil @param {Showing} [game] */
function tile({ spec, room, class: { spotlight } }, { visitor, name, result, playing }, game) {
  const mark = room.settings.pace === 'rounds' && !game && !playing && result;
  const picture = ({ position, moves } = /** @type {Showing} */ (game).table) =>
    counting(spec) ? h('b', {}, parseInt(position)) : smallBoard({ spec, position, moves });
  return h(
    'li',
    { key: visitor, class: [mark, visitor === spotlight && 'chosen'] },
    game ? picture() : mark ? h('b', { role: 'img', 'aria-label': known('wall', mark) }, MARKS[mark]) : h('b'),
    h('bdi', {}, name),
  );
}
