// The slider through the machine's life.

/** @import { State } from '../machine/model.js' */
/** @import { Weighing } from '../machine/shares.js' */
/** @import { Visit } from '../room/visit.js' */
import { rewind } from '../host/lessons.js';
import { button, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { throttled } from '../lib/timing.js';
import { t } from '../lib/words.js';
import { scaleOf } from '../machine/chart.js';
import { sharesOf } from '../machine/shares.js';

export class Past {
  /** The lesson that the slider is at, unless it is at the present. @type {number | null} */
  lesson = null;
  /** @type {State | null} */
  state = null;
  /** With pattern cups: the shares in one position, which the slider keeps while it moves. @type {Weighing | null} */
  weighing = null;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {number | null} lesson */
  go(lesson) {
    this.lesson = lesson;
    if (lesson === null) this.state = null;
    this.#read();
  }

  slider() {
    const { games } = this.#visit.machine.summary;
    const { stops, place, lesson } = scaleOf(games);
    const slide = withValue((stop) => this.go(Number(stop) >= stops ? null : lesson(Number(stop) / stops)));
    const value = this.lesson === null ? stops : Math.round(stops * place(this.lesson));
    return h('input', {
      type: 'range',
      max: stops,
      value,
      disabled: games === 0,
      oninput: slide,
      'aria-label': t('past.slider'),
      'aria-valuetext': t('past.after', { n: this.lesson ?? games }),
    });
  }

  /** Says that the cups on show are not today's. */
  label() {
    const n = this.state?.summary.games;
    if (n === undefined) return h('span.live', {}, t('past.live'));
    return [
      h('span.then', {}, n === 0 ? t('past.start') : t('past.after', { n })),
      button(t('past.now'), () => this.go(null)),
      this.#visit.isHost && button(t('host.rewind'), () => rewind(this.#visit, n), { class: 'danger' }),
    ];
  }

  #read = throttled(40, async () => {
    const [{ lesson }, { machine }] = [this, this.#visit];
    if (machine.usesPatterns) await this.#weigh(lesson);
    const state = lesson === null ? null : await machine.after(lesson);
    if (this.lesson !== null) this.state = state;
  });

  /** @param {number | null} lesson */
  async #weigh(lesson) {
    const subject = this.weighing ?? (await this.#fromLastGame());
    if (!subject) return;
    const { position } = subject;
    const { choices } = (await this.#visit.session.ask({ get_choices: { position, lesson } })).choices;
    this.weighing = { position, shares: sharesOf(choices, subject.shares.seat, '') };
  }

  /** A position from the middle of the last game, for a projector that has seen no draw yet. */
  async #fromLastGame() {
    const { ask } = this.#visit.session;
    const [game] = (await ask({ list_games: { limit: 1 } })).games.games;
    if (!game?.moves.length) return null;
    const { positions } = (await ask({ get_replay: { id: game.id } })).replay;
    const middle = Math.floor(game.moves.length / 2);
    return { position: positions[middle], shares: sharesOf([], game.movers[middle], '') };
  }
}
