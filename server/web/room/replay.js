// A finished game, move by move.

/** @import { Visit } from './visit.js' */
import { board } from '../boards/board.js';
import { button, copyable, toggle, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath, sharedLink } from '../lib/links.js';
import { counting, isSolitary, narrate } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { sharesOf } from '../machine/shares.js';
import { endingOf, playerName, resultOf } from './results.js';
import { seatPlate } from './seats.js';

export class Replay {
  /** How many moves have been played. */
  #at = 0;
  #showsShares = false;
  #visit;
  #replay;

  /** @param {Visit} visit @param {Wire.Reply['replay']} replay */
  constructor(visit, replay) {
    this.#visit = visit;
    this.#replay = replay;
  }

  /** @param {() => void} close */
  view(close) {
    const [{ spec, room, session, machine }, { record, positions, scores, effects_by_move }, at] = [
      this.#visit,
      this.#replay,
      this.#at,
    ];
    const seat = Math.max(0, record.visitors.indexOf(session.me?.visitor ?? -1));
    const moves = record.moves.slice(0, at);
    const [effects, before] = [effects_by_move?.[at - 1], positions[at - 1]];
    const last = at > 0 ? { seat: record.movers[at - 1], move: moves[at - 1], effects, before } : null;
    const plate = (/** @type {string} */ name, /** @type {number} */ seat) =>
      seatPlate(spec, { seat, name, points: scores[at][seat], isToMove: record.movers[at] === seat });
    const isAtEnd = at === record.moves.length;
    const remarks = [last && narrate(spec, playerName(record.players[last.seat]), last), isAtEnd && endingOf(record)];
    const flip = () => (this.#showsShares = !this.#showsShares);
    const question = { position: positions[at], moves, move: record.moves[at], seat: record.movers[at] };
    const answer = this.#showsShares && !isAtEnd ? machine.explainer.answer(question) : undefined;
    return [
      h('div.seats', {}, record.players.map(plate)),
      h(
        'div.commentary',
        { role: 'status' },
        h('p.headline', {}, isAtEnd ? resultOf(spec, record, null) : t('replay.at', { at, n: record.moves.length })),
        h('p.remark', {}, remarks.filter(Boolean).join(' ')),
      ),
      board({
        spec,
        position: positions[at],
        seat,
        last,
        moves,
        deciding: isAtEnd ? this.#visit.decidingSquares(record) : [],
        shares: answer && sharesOf(answer.choices, question.seat, question.move),
      }),
      this.#controls(),
      (machine.usesPatterns || (!counting(spec) && !isSolitary(spec))) &&
        toggle(t('replay.shares'), this.#showsShares, flip),
      machine.usesPatterns && this.#showsShares && !isAtEnd && machine.explainer.view(question, seat),
      copyable(t('replay.link'), sharedLink(`${roomPath(room.name)}?game=${record.id}`)),
      h('div.row.end', {}, button(t('back'), close)),
    ];
  }

  #controls() {
    const [value, max] = [this.#at, this.#replay.record.moves.length];
    const oninput = withValue((chosen) => (this.#at = Number(chosen)));
    return h(
      'div.replay',
      {},
      button('‹', () => (this.#at = Math.max(0, value - 1)), { 'aria-label': t('replay.previous') }),
      h('input', { type: 'range', max, value, oninput, 'aria-label': t('replay') }),
      button('›', () => (this.#at = Math.min(max, value + 1)), { 'aria-label': t('replay.next'), class: 'primary' }),
    );
  }
}
