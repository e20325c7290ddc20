// Buttons, fields and forms.

/** @import { Child, Props } from './dom.js' */
import { h } from './dom.js';
import { notify } from './notices.js';
import { redraw } from './screen.js';
import { t } from './words.js';

/** @typedef {[value: string, label: string]} Choice */

/** The button that was last clicked, and what it said then. @type {{button: Element, label: string | null} | null} */
let clicked = null;

// The second half of a double click must not press whatever the first half has put in the button's place.
addEventListener(
  'click',
  (event) => {
    const button = event.target instanceof Element ? event.target.closest('button') : null;
    const isSame = button === clicked?.button && button.textContent === clicked.label;
    if (event.detail > 1 && clicked && !isSame) {
      event.preventDefault();
      return event.stopPropagation();
    }
    clicked = button && { button, label: button.textContent };
  },
  { capture: true },
);

/** @param {Child} label @param {() => unknown} act @param {Props} props */
export function button(label, act, props = {}) {
  const onclick = () => {
    act();
    redraw();
  };
  return h('button', { type: 'button', onclick, ...props }, label);
}

/**
 * @param {string} classes
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} submit Gets the fields, trimmed.
 * @param {Child[]} children
 */
export function form(classes, submit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const fields = [...new FormData(element)].map(([name, value]) => [name, String(value).trim()]);
    submit(Object.fromEntries(fields), element);
    redraw();
  };
  return h('form', { class: classes, onsubmit, autocomplete: 'off' }, children);
}

/** @param {string} label @param {Props} props */
export const field = (label, props) => h('label.field', {}, h('span', {}, label), h('input', props));

/** @param {Choice[]} choices @param {string} chosen @param {Props} props */
export function select(choices, chosen, props) {
  const option = (/** @type {Choice} */ [value, label]) =>
    h('option', { key: value, value, selected: value === chosen }, label);
  return h('select', props, choices.map(option));
}

/** @param {string} label @param {Choice[]} choices @param {string} chosen @param {Props} props */
export const menu = (label, choices, chosen, props) =>
  h('label.field', {}, h('span', {}, label), select(choices, chosen, props));

/** @param {string} label @param {Props} props @param {string} [hint] */
export const checkbox = (label, props, hint) =>
  h('label.check', {}, h('input', { type: 'checkbox', ...props }), h('span', {}, label, hint && h('small', {}, hint)));

/** A switch that shows the server's state, not the last click. @param {string} label @param {boolean} isOn @param {() => unknown} flip */
export const toggle = (label, isOn, flip) =>
  button(label, flip, { class: 'switch', role: 'switch', 'aria-checked': isOn });

/** @param {string} label @param {Choice[]} choices @param {string} chosen @param {(value: string) => unknown} choose */
export function segments(label, choices, chosen, choose) {
  const segment = (/** @type {Choice} */ [value, text]) =>
    button(text, () => choose(value), { 'aria-pressed': value === chosen });
  return h('div.segments', { role: 'group', 'aria-label': label }, choices.map(segment));
}

/** A handler that gets an input's value. @param {(value: string) => unknown} use */
export const withValue = (use) => (/** @type {Event} */ event) => {
  use(/** @type {HTMLInputElement} */ (event.currentTarget).value);
  redraw();
};

/** Text to hand on. `navigator.clipboard` is missing over plain HTTP. @param {string} label @param {string} value */
export function copyable(label, value) {
  const copy = (/** @type {unknown} */ _, /** @type {HTMLFormElement} */ element) => {
    element.querySelector('input')?.select();
    if (document.execCommand('copy')) notify(t('copied'));
  };
  return form('inline', copy, field(label, { value, readonly: true }), h('button', {}, t('copy')));
}
