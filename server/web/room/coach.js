// The coach of a game with one seat: whether the game can still be won, a hint, and the way back.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
import { button, toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { confirmed } from '../lib/notices.js';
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
  #judged = '';
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  get #visit() {
    return this.#player.visit;
  }

  /** Call whenever the game on show may have changed. @param {Showing} game */
  attend(game) {
    const turn = `${game.table.id} ${game.table.version}`;
    if (!isSolitary(this.#visit.spec) || !this.#player.holds(game) || turn === this.#judged) return;
    this.#judged = turn;
    if (this.isOn) this.#ask(game, false);
  }

  /** What the coach has said of the position on show. @param {Showing} game */
  adviceOn({ table, isOver }) {
    return !isOver && this.#advice?.table === table.id && this.#advice.version === table.version ? this.#advice : null;
  }

  /** @param {Showing} game */
  view(game) {
    const { id: table, version, moves, assisted } = game.table;
    const advice = this.adviceOn(game);
    const backTo = advice?.back_to ?? null;
    const acceptsHelp = async () => assisted || confirmed(t('coach.helpSure'), t('coach.helpMe'));
    const goBack = async (/** @type {number} */ kept) =>
      (await acceptsHelp()) && this.#player.act(game, { take_back_to: { table, version, moves: kept } });
    const hint = async () => (await acceptsHelp()) && this.#ask(game, true);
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
        advice?.verdict !== 'lost' && button(t('coach.hint'), hint),
        button(t('coach.undo'), () => goBack(moves.length - 1), { disabled: moves.length === 0 }),
        toggle(t('coach'), this.isOn, flip),
      ),
    );
  }

  /** Asks until the coach is sure, or the question is out of date. @param {Showing} game @param {boolean} hint */
  async #ask(game, hint) {
    const [question, { id: table, version }] = [++this.#lastQuestion, game.table];
    this.#player.takeSeat(game);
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
