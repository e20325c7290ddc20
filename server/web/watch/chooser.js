// Choosing a player: a level at one touch, or a search or a borrowed machine by a short form.

/** @import { Child } from '../lib/dom.js' */
/** @import { Visit } from '../room/visit.js' */
import { button, field, form, menu, withValue } from '../lib/controls.js';
import { answers } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { useStyle } from '../lib/loading.js';
import { focusSoon } from '../lib/screen.js';
import { isSolitary } from '../lib/spec.js';
import { playerName } from '../room/results.js';
import { say } from './words.js';

useStyle('watch/chooser.css');

const READY = ['easy', 'medium', 'hard', 'best', 'random', 'machine'];
const READY_ALONE = ['best', 'random', 'machine'];
const FORMS = /** @type {const} */ (['search', 'past', 'room']);
const SEARCHES = /** @type {const} */ (['alphabeta', 'minimax', 'mcts']);

/** @typedef {(spec: string) => unknown} Choose */

export class Chooser {
  /** @type {typeof FORMS[number] | null} */
  #open = null;
  #search = 'alphabeta';
  /** @type {ReturnType<typeof answers<Wire.League>>} */
  #league = answers(1);
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {Choose} choose @param {Child} [other] One more choice. */
  view(choose, other) {
    const pick = (/** @type {string} */ spec) => {
      this.#open = null;
      choose(spec);
    };
    const opener = (/** @type {typeof FORMS[number]} */ kind) => {
      const flip = () => {
        this.#open = this.#open === kind ? null : kind;
        focusSoon('.chooser form button');
      };
      return button(say(`choose.${kind}`), flip, { class: 'more', 'aria-expanded': this.#open === kind });
    };
    const ready = (isSolitary(this.#visit.spec) ? READY_ALONE : READY).map((spec) =>
      button(playerName(spec), () => pick(spec)),
    );
    return h(
      'div.chooser',
      {},
      h('div.players', {}, ready, FORMS.map(opener), other),
      this.#open && h('div', { key: this.#open }, this.#form(pick)),
    );
  }

  /** @param {Choose} pick */
  #form(pick) {
    const [submit, { games }] = [h('button.primary', {}, say('choose')), this.#visit.machine.summary];
    const lesson = { name: 'lesson', type: 'number', min: 0 };
    if (this.#open === 'search') return this.#searchForm(pick, submit);
    if (this.#open === 'past') {
      const when = field(say('choose.lesson', { n: games }), {
        ...lesson,
        max: games,
        value: games >> 1,
        required: true,
      });
      return form('fields', (fields) => pick(`machine@${Number(fields.lesson)}`), when, submit);
    }
    const read = async () => (await this.#visit.session.ask({ get_league: {} })).league;
    const rooms = this.#league(0, read)?.entrants.filter(({ name }) => name !== this.#visit.roomName) ?? [];
    return form(
      'fields',
      ({ room, lesson }) => pick(`room:${room}${lesson && `@${Number(lesson)}`}`),
      field(say('choose.roomName'), { name: 'room', list: 'lenders', required: true, autocapitalize: 'none' }),
      field(say('choose.afterLesson'), { ...lesson, placeholder: say('choose.latest') }),
      h(
        'datalist',
        { id: 'lenders' },
        rooms.map(({ name }) => h('option', { value: name })),
      ),
      submit,
    );
  }

  /** @param {Choose} pick @param {Child} submit */
  #searchForm(pick, submit) {
    const kinds = SEARCHES.map((kind) => /** @type {[string, string]} */ ([kind, say(`search.${kind}`)]));
    const [option, usual] =
      this.#search === 'mcts' ? /** @type {const} */ (['sims', 2000]) : /** @type {const} */ (['depth', 4]);
    const size = { name: 'size', type: 'number', min: 1, value: usual, required: true };
    const more = { name: 'more', placeholder: option === 'sims' ? 'explore=0.7' : 'noise=0.1', autocapitalize: 'none' };
    return form(
      'fields',
      ({ size, more }) => pick(`${this.#search}:${option}=${Number(size)}${more && `,${more}`}`),
      menu(say('search'), kinds, this.#search, { onchange: withValue((kind) => (this.#search = kind)) }),
      field(say(`search.${option}`), size),
      field(say('search.more'), more),
      submit,
    );
  }
}
