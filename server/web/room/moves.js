// A game's moves, and stepping through them. The address's `move` says how many are on the board.

/** @import { Spec } from '../lib/spec.js' */
/** @import { Showing } from './showing.js' */
import { address } from '../lib/address.js';
import { button, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/screen.js';
import { known, t } from '../lib/words.js';
import { told } from './commentary.js';

/** How many moves are on the board. @param {Showing} game */
export function movesShown(game) {
  const asked = address.number('move');
  return asked !== null && game.ply(asked) ? asked : game.table.moves.length;
}

/** At its last move a game in progress is followed again. @param {Showing} game @param {number} count */
export function goToMove({ table: { moves }, record }, count) {
  address.amend({ move: count < moves.length ? count : record && moves.length, try: null });
  redraw(revealCurrent);
}

/** @param {Spec} spec @param {Showing} game @param {(index: number) => string | null | undefined} [verdictOn] */
export function moveList(spec, game, verdictOn) {
  const [{ moves }, at, { unconfirmedMove }] = [game.table, movesShown(game), game];
  const entry = (/** @type {string} */ move, /** @type {number} */ index) => {
    const [ply, verdict] = [game.ply(index), verdictOn?.(index)];
    const props = { tabindex: -1, title: told(spec, game, index), 'aria-current': index + 1 === at };
    const label = [
      h('small', {}, `${index + 1}.`),
      known('move', move) ?? move,
      verdict && h('b.mark', {}, verdict),
      ply && marks(ply.effects),
    ];
    return h(
      'li',
      { class: ply && `by-${ply.seat}` },
      button(label, () => goToMove(game, index + 1), props),
    );
  };
  const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ to) => {
    const exists = to >= 0 && to <= moves.length;
    const act = () => exists && goToMove(game, to);
    return button(sign, act, { class: 'step', 'aria-label': label, 'aria-disabled': !exists });
  };
  const oninput = withValue((count) => goToMove(game, Number(count)));
  return h(
    'div.move-list',
    { class: address.has('move') && 'replaying' },
    step('‹', t('replay.previous'), at - 1),
    h(
      'div.scroller',
      { tabindex: 0, role: 'group', 'aria-label': t('ranks.moves') },
      h('ol', {}, moves.map(entry), unconfirmedMove !== null && h('li.unsent', {}, unconfirmedMove)),
    ),
    step('›', t('replay.next'), at + 1),
    game.record &&
      address.has('move') &&
      h('input', { type: 'range', max: moves.length, value: at, oninput, 'aria-label': t('replay') }),
  );
}

/** @param {Wire.MoveEffect[]} effects */
function marks(effects) {
  const mark = (/** @type {Wire.MoveEffect} */ { kind, count }) =>
    kind === 'captured' || kind === 'closed' ? `×${count}` : kind === 'moves_again' ? '↻' : '';
  const text = effects.map(mark).join('');
  return text !== '' && h('i', {}, text);
}

/** Scrolls the list, and not the page. */
export function revealCurrent() {
  const scroller = document.querySelector('.move-list .scroller');
  const current = scroller?.querySelector('[aria-current=true]') ?? scroller?.querySelector('li');
  if (!scroller || !current) return;
  const [outer, inner] = [scroller, current].map((element) => element.getBoundingClientRect());
  scroller.scrollBy(inner.x - outer.x + (inner.width - outer.width) / 2, inner.y - outer.y - outer.height / 3);
}
