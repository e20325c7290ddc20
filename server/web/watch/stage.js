// A commented game, live or in review: the board on one side, and on the other who is ahead and why.

/** @import { Scene } from '../boards/parts.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Moment } from './lead.js' */
import { board } from '../boards/board.js';
import { toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { useStyle } from '../lib/loading.js';
import { counting } from '../lib/spec.js';
import { inBrowser } from '../lib/storage.js';
import { told } from '../room/commentary.js';
import { goToMove, moveList, movesShown } from '../room/moves.js';
import { graph } from './graph.js';
import { lead } from './lead.js';
import { minds } from './minds.js';
import { planOn } from './plan.js';
import { turningPoints } from './turning.js';
import { say } from './words.js';

useStyle('style/game.css');
useStyle('watch/lead.css');
useStyle('watch/style.css');

/**
 * @typedef {object} Parts
 * @property {(seat: number) => Child} plate
 * @property {Child} [above]
 * @property {Child} [lead]
 * @property {Child} [remark]
 * @property {Partial<Scene>} [scene]
 * @property {import('./plan.js').Line | null} [plan]
 * @property {Child} [controls] Under the moves.
 * @property {Child} [first] Before the graph.
 * @property {Child} [last]
 */

/** @param {Moment} moment @param {Parts} parts */
export function stage(moment, parts) {
  const { spec, game, annotations, at } = moment;
  const { table } = game;
  const [plan, drawsPlan] = [parts.plan === undefined ? annotations.plan(at) : parts.plan, !inBrowser.get('no-plan')];
  const scene = {
    spec,
    position: game.ply(at)?.before ?? table.position,
    last: game.ply(at - 1),
    moves: table.moves.slice(0, at),
    overlay: plan && drawsPlan ? planOn(spec, plan) : undefined,
    ...parts.scene,
  };
  const plate = (/** @type {number} */ seat) =>
    seat < table.players.length && h('div.plate', { class: `side-${seat}` }, parts.plate(seat));
  return h(
    'div.show',
    { 'data-game': table.id },
    h(
      'section.card.arena',
      {},
      h('div.above', {}, parts.above, parts.lead ?? lead(moment)),
      h('div.field-of-play', {}, plate(1), board(scene), plate(0)),
      h(
        'div.beneath',
        {},
        h('p.remark', {}, parts.remark ?? told(spec, game, at - 1)),
        moveList(spec, game, (ply) => annotations.on(ply)?.mark),
        parts.controls,
      ),
    ),
    h(
      'section.card.stack.insights',
      {},
      parts.first,
      graph(moment),
      minds(moment),
      !counting(spec) && toggle(say('plan'), drawsPlan, () => inBrowser.set('no-plan', drawsPlan ? 'yes' : null)),
      turningPoints(moment),
      parts.last,
    ),
  );
}

/** The arrow keys step through the game, unless a control needs them. @param {() => Moment['game'] | null} shown */
export function stepByKeys(shown) {
  addEventListener('keydown', ({ key, target, altKey, metaKey }) => {
    const [game, step] = [shown(), { ArrowLeft: -1, ArrowRight: 1 }[key]];
    const isTaken = altKey || metaKey || /** @type {Element} */ (target).closest('input, select, textarea, .board');
    if (game && step && !isTaken) goToMove(game, Math.max(0, movesShown(game) + step));
  });
}
