// What each player saw at its last move: the value, how far it searched, the line it expects, and a bot's remark.

/** @import { Moment } from './lead.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { goToMove } from '../room/moves.js';
import { nameAt, valueFor } from './lead.js';
import { lineInWords } from './plan.js';
import { say } from './words.js';

/** @param {Moment} moment */
export function minds(moment) {
  const seats = moment.game.table.players.map((_, seat) => seat);
  if (seats.every((seat) => moment.annotations.of(seat).length === 0)) return null;
  return h(
    'div.minds',
    {},
    seats.map((seat) => mind(moment, seat)),
  );
}

/** @param {Moment} moment @param {number} seat */
function mind({ spec, game, annotations, at }, seat) {
  const views = annotations.of(seat, at);
  const [view, remark] = [views.at(-1), views.findLast((view) => view.remark !== null)?.remark];
  const hasSearched = view && (view.depth > 0 || view.nodes > 0);
  return h(
    'section.mind',
    { class: `side-${seat}` },
    h('header', {}, h('bdi', {}, nameAt(game, seat)), view && h('b', {}, valueFor(spec, view, seat))),
    h('p.faint', {}, hasSearched ? say('mind.effort', { depth: view.depth, n: view.nodes }) : say('mind.silent')),
    view &&
      view.line.length > 0 &&
      button(lineInWords(view), () => goToMove(game, view.ply + 1), { class: 'line', title: say('mind.show') }),
    remark && h('blockquote', {}, h('bdi', {}, remark)),
  );
}
