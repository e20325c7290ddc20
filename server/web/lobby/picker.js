// Choosing a built-in game and its settings, beside a picture of what they make.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
/** @import { Setting } from './settings.js' */
import { smallBoard } from '../boards/board.js';
import { checkbox, field, menu, withValue } from '../lib/controls.js';
import { describe } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { explain, notify } from '../lib/notices.js';
import { GAMES, gameName, gameTitle, readSpec, rulesOf } from '../lib/spec.js';
import { throttled } from '../lib/timing.js';
import { known, t } from '../lib/words.js';
import { SETTINGS, specOf } from './settings.js';

export class GamePicker {
  #game = GAMES[0];
  /** @type {Record<string, string>} */
  #values = {};
  #others = '';
  /** @type {{problems: Wire.Problem[], spec: Spec | null}} */
  #preview = { problems: [], spec: null };
  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    this.#refresh();
  }

  /** What the form that makes a room needs. */
  parts() {
    const games = GAMES.map((game) => /** @type {Choice} */ ([game, gameName(readSpec(game))]));
    const onchange = withValue((game) => {
      [this.#game, this.#values, this.#others] = [game, {}, ''];
      this.#refresh();
    });
    const oninput = withValue((others) => {
      this.#others = others;
      this.#refresh();
    });
    const settings = SETTINGS[this.#game].map((setting) => this.#control(setting));
    return {
      spec: () => this.#check(),
      fields: [
        menu(t('make.game'), games, this.#game, { onchange }),
        h('div.fields.settings', { key: this.#game }, settings),
        this.#picture(),
      ],
      more:
        this.#game === 'pegs' &&
        field(t('make.holes'), { oninput, placeholder: 'empty=5,goal=5', maxlength: 200, autocapitalize: 'none' }),
    };
  }

  /** @param {Setting} setting */
  #control({ name, usual, option = '', range, choices, isFlag }) {
    const label = known('field', name) ?? name;
    const set = (/** @type {string} */ value) => {
      this.#values[name] = value;
      this.#refresh();
    };
    if (isFlag) return checkbox(label, { onchange: () => set(this.#values[name] ? '' : option) });
    if (choices) {
      const named = choices.map(
        (each) => /** @type {Choice} */ ([each, known('option', each || 'central') ?? each.replace('x', '×')]),
      );
      return menu(label, named, usual, { onchange: withValue(set) });
    }
    const kind = range ? { type: 'number', min: range[0], max: range[1] } : { maxlength: 200 };
    return field(label, { ...kind, value: usual, placeholder: usual, oninput: withValue(set) });
  }

  #picture() {
    const { problems, spec } = this.#preview;
    return h(
      'div.preview',
      { role: 'status' },
      problems.map(({ message }) => h('p.problem', {}, explain({ code: 'bad_spec', message }))),
      spec?.start && [
        h('div.emblem', {}, smallBoard({ spec, position: spec.start.position })),
        h('h3', {}, gameTitle(spec)),
        h('p.faint', {}, rulesOf(spec)),
      ],
    );
  }

  #describe() {
    return describe(this.#ask, { game: specOf(this.#game, this.#values, this.#others) });
  }

  #refresh = throttled(100, async () => (this.#preview = await this.#describe()));

  /** The picture may be a keystroke behind, so this asks again. */
  async #check() {
    const { problems, spec } = await this.#describe();
    if (!spec) notify(explain({ code: 'bad_spec', message: problems[0].message }));
    return spec?.text ?? null;
  }
}
