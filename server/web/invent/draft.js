// The text being written, which the browser keeps, and what the server makes of it.

/** @import { Ask } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
import { describe } from '../lib/describe.js';
import { attempt, confirmed, notify } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { SHIPPED, gameName, readSpec, rulesOf } from '../lib/spec.js';
import { inBrowser } from '../lib/storage.js';
import { throttled } from '../lib/timing.js';
import { problemText, say } from './words.js';

/** The server hangs up on a request of over 64 KiB. */
export const MOST_BYTES = 60_000;
const FIRST_GAME = 'hexapawn';

export class Draft {
  text = inBrowser.get('draft') ?? '';
  /** What a spec would have after the file's name, such as `start=rock`. */
  options = inBrowser.get('draft-options') ?? '';
  /** @type {Wire.Problem[]} */
  problems = [];
  /** The game of the last text that had no problem. @type {Spec | null} */
  spec = null;
  #ask;
  #onGame;

  /** @param {Ask} ask @param {(spec: Spec) => void} onGame Called when the text comes to mean another game. */
  constructor(ask, onGame) {
    this.#ask = ask;
    this.#onGame = onGame;
  }

  /** @param {string} game A spec to start from, or empty to go on with what was kept. */
  resume(game) {
    if (this.text) this.#refresh();
    if (game || !this.text) this.startFrom(game || FIRST_GAME);
  }

  /** @param {string} text */
  edit(text, options = this.options) {
    [this.text, this.options] = [text, options];
    inBrowser.set('draft', text);
    inBrowser.set('draft-options', options);
    inBrowser.set('draft-unsaved', 'yes');
    this.#refresh();
    redraw();
  }

  /** Takes another text, after asking if that would lose work. @param {string} text */
  async replace(text) {
    if (text === this.text) return;
    const wouldLose = inBrowser.get('draft-unsaved') && this.text.trim();
    if (wouldLose && !(await confirmed(say('replaceSure'), say('replace')))) return;
    this.edit(text.replace(/\r\n?/g, '\n'), '');
    this.markSaved();
  }

  /** @param {string} game The spec of a game from a rules file. */
  async startFrom(game) {
    const { problems = [], spec } = (await attempt(describe(this.#ask, { game: game.slice(0, MOST_BYTES) }))) ?? {};
    if (spec?.facts?.board) await this.replace(inOwnLanguage(spec.facts.board.source, spec.name));
    else notify(problems.length > 0 ? problemText(problems[0]) : say('noFile'));
  }

  markSaved() {
    inBrowser.set('draft-unsaved', null);
  }

  /** Gives the game of the text as it is now, or null if it has a problem. */
  async check() {
    const question = { text: this.text, game: this.options };
    const isTooLong = new Blob([JSON.stringify(question)]).size > MOST_BYTES;
    const { problems, spec } = isTooLong
      ? {
          problems: [
            { line: null, message: say('tooLong'), reason: 'file_too_long', values: { most: `${MOST_BYTES >> 10}` } },
          ],
          spec: null,
        }
      : await describe(this.#ask, question);
    this.problems = problems;
    if (spec && spec.text !== this.spec?.text) this.#onGame((this.spec = spec));
    return spec;
  }

  #refresh = throttled(250, () => this.check());
}

/** A shipped game's name and description are translated. @param {string} source @param {string} name */
function inOwnLanguage(source, name) {
  if (!SHIPPED.includes(name)) return source;
  const spec = readSpec(name);
  return source.replace(/^name:.*/m, `name: ${gameName(spec)}`).replace(/^about:.*/m, `about: ${rulesOf(spec)}`);
}
