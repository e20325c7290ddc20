// The coach of a game with one seat: whether the game can still be won, a hint, and the way back.

/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { button, toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/screen.js';
import { isSolitary } from '../lib/spec.js';
import { inBrowser } from '../lib/storage.js';
import { pause, unlessRefused } from '../lib/timing.js';
import { known, t } from '../lib/words.js';

export class Coach {
  isOn = inBrowser.get('coach') !== 'off';
  /** @type {Wire.Advice | null} */
  #advice = null;
  #lastQuestion = 0;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {Showing} game */
  attend(game) {
    if (!isSolitary(this.#visit.spec)) return;
    let judged = -1;
    game.onChange = () => {
      if (this.isOn && judged !== game.table.version) this.#ask(game, false);
      judged = game.table.version;
    };
    game.onChange();
  }

  /** What the coach has said of the position on show. @param {Showing} game */
  adviceOn({ table, isOver }) {
    return !isOver && this.#advice?.table === table.id && this.#advice.version === table.version ? this.#advice : null;
  }

  /** @param {Showing} game */
  view(game) {
    const { id: table, version, moves } = game.table;
    const advice = this.adviceOn(game);
    const backTo = advice?.back_to ?? null;
    const goBack = (/** @type {number} */ kept) => this.#visit.try({ take_back_to: { table, version, moves: kept } });
    const flip = () => {
      [this.isOn, this.#advice] = [!this.isOn, null];
      inBrowser.set('coach', this.isOn ? 'on' : 'off');
      if (this.isOn) this.#ask(game, false);
    };
    return h(
      'div.coach',
      {},
      h('p.verdict', { role: 'status', class: advice?.verdict }, (advice || this.isOn) && verdict(advice)),
      h(
        'div.row',
        {},
        backTo !== null &&
          button(
            t(this.#visit.spec.name === 'pegs' ? 'coach.back' : 'coach.backMoves', { n: moves.length - backTo }),
            () => goBack(backTo),
          ),
        advice?.verdict !== 'lost' && button(t('coach.hint'), () => this.#ask(game, true)),
        button(t('coach.undo'), () => goBack(moves.length - 1), { disabled: moves.length === 0 }),
        toggle(t('coach'), this.isOn, flip),
      ),
    );
  }

  /** Asks until the coach is sure, or the question is out of date. @param {Showing} game @param {boolean} hint */
  async #ask(game, hint) {
    const [question, { id: table, version }] = [++this.#lastQuestion, game.table];
    while (question === this.#lastQuestion && !game.isOver) {
      const reply = await this.#visit.session.ask({ coach: { table, version, hint } }).catch(unlessRefused);
      if (!reply) return;
      const { verdict, back_to, never_winnable } = (this.#advice = reply.advice);
      redraw();
      const isSure = verdict === 'lost' ? back_to !== null || never_winnable : verdict === 'winnable';
      if (isSure) return;
      await pause(200);
    }
  }
}

/** @param {Wire.Advice | null} advice */
function verdict(advice) {
  if (advice?.hint) return t('coach.try', { move: advice.hint });
  if (advice?.verdict === 'winnable') return t('coach.winnable');
  if (advice?.verdict !== 'lost') return t('coach.thinking');
  return [h('b', {}, t(advice.never_winnable ? 'coach.never' : 'coach.lost')), ' ', known('proof', advice.proof ?? '')];
}
