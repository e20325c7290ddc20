// The text of a game, with numbered lines, and what is wrong in which.

/** @import { Draft } from './draft.js' */
import { button, field, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { problemText, say } from './words.js';

/** With more lines than this, numbering them would slow the typing. */
const MOST_NUMBERED = 3000;

/** @param {Draft} draft */
export function editor(draft) {
  const { text, options, problems, spec } = draft;
  const lines = text.split('\n');
  const faulty = new Set(problems.map(({ line }) => line));
  // An unseen copy of the text lies under the field. It wraps the same way, so it places the numbers.
  const copy = lines
    .slice(0, MOST_NUMBERED)
    .map((line, index) => h('li', { class: faulty.has(index + 1) && 'faulty' }, line));
  const entry = h('textarea', {
    value: text,
    oninput: withValue((typed) => draft.edit(typed)),
    'aria-label': say('text'),
    'aria-invalid': problems.length > 0,
    'aria-describedby': 'problems',
    autocapitalize: 'none',
    autocorrect: 'off',
    spellcheck: 'false',
  });
  const problem = (/** @type {Wire.Problem} */ { line, ...cause }) =>
    h(
      'li.problem',
      {},
      line !== null && button(say('line', { line: `${line}` }), () => selectLine(lines, line), { class: 'quiet' }),
      problemText(cause),
    );
  const needsOptions = options !== '' || spec?.facts?.graph || problems.some(({ reason }) => reason === 'many_starts');
  const oninput = withValue((typed) => draft.edit(draft.text, typed));
  return [
    h('div.editor', {}, h('div.sheet', {}, h('ol', { 'aria-hidden': true }, copy), entry)),
    h(
      'ul.problems',
      { id: 'problems', 'aria-live': 'polite' },
      problems.map(problem),
      problems.length === 0 && spec && h('li.sound', {}, say('sound')),
    ),
    needsOptions &&
      field(say('options'), { value: options, oninput, placeholder: 'misere,start=rock', autocapitalize: 'none' }),
  ];
}

/** @param {string[]} lines @param {number} number From 1. */
function selectLine(lines, number) {
  const entry = /** @type {HTMLTextAreaElement} */ (document.querySelector('.editor textarea'));
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  entry.focus({ preventScroll: true });
  entry.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  document.querySelectorAll('.editor li')[number - 1]?.scrollIntoView({ block: 'nearest' });
}
